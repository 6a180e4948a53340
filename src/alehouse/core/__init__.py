"""What every game shares: the contract, house rules, records and the match loop."""
