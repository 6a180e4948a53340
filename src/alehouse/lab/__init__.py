"""The lab: many games among bots under several sets of rules, and what differs between them."""
