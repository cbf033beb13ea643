# R survey's raking, by calibrate. Arguments: the sample, a CSV of targets (column, level, share), and any two bounds.
suppressMessages(library(survey))
arguments <- commandArgs(trailingOnly = TRUE)
targets <- read.csv(arguments[2])
bounds <- if (length(arguments) > 2) as.numeric(arguments[3:4]) else c(-Inf, Inf)
formula <- reformulate(unique(targets$column))

rake_rows <- function(rows) {
  shares <- setNames(targets$share, paste0(targets$column, targets$level))
  terms <- colnames(model.matrix(formula, rows[1, ]))
  population <- setNames(nrow(rows) * c(1, shares[terms[-1]]), terms)
  design <- svydesign(ids = ~1, weights = rep(1, nrow(rows)), data = rows)
  weights(calibrate(design, formula, population, calfun = "raking", bounds = bounds, epsilon = 1e-9, maxit = 100))
}

# The rule of bench/timing.ts.
median_ms <- function(work) {
  times <- c()
  while (sum(times) < 1000 || (length(times) < 3 && sum(times) < 5000)) {
    times <- c(times, 1000 * system.time(work(), gcFirst = FALSE)[["elapsed"]])
  }
  median(times)
}

read <- function() read.csv(arguments[1], stringsAsFactors = TRUE)
rows <- read()
w <- rake_rows(rows)
cat(sprintf(
  '[{"name":"R survey calibrate","arrays":%f,"file":%f,"answer":{"effectiveSampleSize":%.10f}}]',
  median_ms(function() rake_rows(rows)), median_ms(function() rake_rows(read())), sum(w)^2 / sum(w^2)
))
