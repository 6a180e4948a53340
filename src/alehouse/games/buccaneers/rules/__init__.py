"""All that decides a game of Beer Buccaneers, and nothing that shows one."""
