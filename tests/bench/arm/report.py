"""Times the ARM listings here as whole processes, beside the 4 million instructions a second of an 8 MHz ARM2.

Each prints a checksum, and then how many instructions its loop ran.
"""

from pathlib import Path

ARM2_MILLIONS = 4


def report_arm(checked):
    """`checked` runs a listing, compares what it prints with its `.out`, and gives seconds and peak megabytes."""
    print("\n| listing | ours, s | million instructions a second | times an ARM2 | peak MB |\n" + "| --- " * 5 + "|")
    for listing in sorted(Path(__file__).parent.glob("*.bas")):
        millions = int(listing.with_suffix(".out").read_text().split()[-2]) / 1e6
        seconds, megabytes = min(checked(listing) for _ in range(3))
        rate = millions / seconds
        print(f"| arm/{listing.stem} | {seconds:.2f} | {rate:.1f} | {rate / ARM2_MILLIONS:.1f} | {megabytes:.0f} |")
