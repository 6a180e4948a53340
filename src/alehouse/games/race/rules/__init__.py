"""All that decides a race, and nothing that shows one."""
