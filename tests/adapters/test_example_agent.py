import re
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_agent.py"


def test_the_example_learns_to_beat_random_play_and_then_enters_the_lab(tmp_path):
    command = [sys.executable, EXAMPLE, "--games", "400", "--trials", "100"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert int(re.search(r"won (\d+) of 100", said)[1]) > 75
    # Random play wins 7% against `easy`.
    assert int(re.search(r"(?s)Wins by bot.*?(\d+)(\.\d)?%", said)[1]) > 30
