// Written and labelled by a language model, for this project. `*` stands for a product.

export const PRODUCTS = ["lamp", "kettle", "speaker", "backpack", "jacket", "keyboard", "chair", "camera", "watch"];

export const PHRASES = {
  billing: [
    "I was charged twice for the *",
    "my card was declined at checkout",
    "the invoice shows the wrong amount",
    "there is a charge on my statement that I don't recognise",
    "can you send a receipt for the *",
    "the discount code was not applied to my payment",
    "why did the subscription price go up",
    "I need the tax number on the invoice",
    "the payment failed but the money left my bank",
    "you billed me after I cancelled",
    "can I pay for the * in instalments",
    "I paid more than the listed price",
    "please move my billing to another credit card",
    "what is this extra fee on my bill",
  ],
  delivery: [
    "my * has not arrived",
    "the tracking number shows nothing",
    "the parcel is marked delivered but it isn't here",
    "when will the * ship",
    "the courier left the package at the wrong address",
    "my order is a week late",
    "can I change the delivery date",
    "the shipment is stuck in customs",
    "where is my package",
    "I missed the driver this morning",
    "do you offer express shipping",
    "only half of my order arrived",
    "I think the parcel is lost in the post",
    "the * still hasn't been dispatched",
  ],
  returns: [
    "I want to send the * back",
    "the * is broken and I want a refund",
    "can I exchange the * for another size",
    "I need a return label",
    "the * is the wrong colour",
    "the * is scratched, please replace it",
    "I changed my mind about the *",
    "how long do I have to return it",
    "the * doesn't fit",
    "the * stopped working and is under warranty",
    "the * is nothing like the photo",
    "I'd like a replacement for the damaged *",
    "can I swap it in a shop",
    "the * is faulty",
  ],
  account: [
    "I can't log in",
    "I forgot my password",
    "the reset link has expired",
    "please change the email on my profile",
    "my account is locked",
    "the verification code never comes",
    "please delete my account and my data",
    "someone else signed in as me",
    "how do I turn off two-step sign in",
    "I want to unsubscribe from the newsletter",
    "the app keeps logging me out",
    "can I merge two accounts",
    "my username is not recognised",
    "I need to update my phone number",
  ],
};

export type Team = keyof typeof PHRASES;

/** Messages that either of two teams might get. */
export const SHARED_PHRASES: [string, Team, Team][] = [
  ["my refund has not come through", "billing", "returns"],
  ["I want my money back", "billing", "returns"],
  ["the box arrived crushed", "delivery", "returns"],
  ["I got somebody else's *", "delivery", "returns"],
  ["I need to change my address", "account", "delivery"],
  ["my saved card has disappeared", "account", "billing"],
  ["I want to cancel my membership", "account", "billing"],
  ["the postage cost more than I expected", "billing", "delivery"],
];

export const OPENINGS = ["", "", "", "Hello, ", "Hi, ", "Good morning, ", "Sorry to bother you, ", "Urgent: "];
export const CLOSINGS = ["", "", "", ". Thanks", ". Please help", ". What should I do?", ". This is the second time"];
