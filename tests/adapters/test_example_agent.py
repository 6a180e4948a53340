import re
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_agent.py"


def test_the_example_learns_to_beat_random_play():
    command = [sys.executable, EXAMPLE, "--games", "400", "--trials", "200"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert int(re.search(r"won (\d+) of 200", said)[1]) > 150
