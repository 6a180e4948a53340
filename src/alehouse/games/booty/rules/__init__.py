"""All that decides a game, and nothing that shows one."""
