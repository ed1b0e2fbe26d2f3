"""One machine's figures as Markdown. A table whose section was not measured is empty."""

from collections.abc import Iterable

from results import Machine
from rig import Record
from workloads import FULL_BATCH, ROWS, batch_key

TIMES = "\N{MULTIPLICATION SIGN}"
TITLES = {row.key: row.title for rows in ROWS.values() for row in rows if row.title}
HEADLINES = {
    **{
        key: TITLES[key]
        for key in (batch_key(FULL_BATCH), batch_key(1), "pair-bls12-381", "groth16")
    },
    "blobs": "KZG blobs, in a batch",
    "column": "One column of KZG cells",
    "msm-g1-4096": TITLES["msm-g1-4096"],
}
SERVICE_TITLES = {
    "file": "`verify` on a file",
    "many-clients": "`serve`, 256 clients",
    "one-client": "`serve`, one client",
    "worker": "`worker`",
    "broker": "Its broker",
    "submitter": "`submit`",
}
MEMORY_TITLES = {
    "stream": "Signatures from a pipe",
    "multi-scalar": "Terms of a product in G1",
    "pairs": "Pairs of an EIP-197 call",
}


def number(value: float) -> str:
    """To three digits or so."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    body = list(rows)
    lines = [headings, ["---"] * len(headings), *body] if body else []
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def kernel_headings(machine: Machine) -> list[str]:
    return [f"`{kernel}`" for kernel in machine.kernels]


def provenance(machine: Machine) -> str:
    peers = ", ".join(
        f"{peer} {version}" for peer, version in sorted(machine.peer_versions().items())
    )
    return (
        f"{machine.cpu} ({machine.model}) measured pairlane {machine.version} at commit "
        f"`{machine.commit}`, built with {machine.compiler}."
        + (f" The peers were {peers}." if peers else "")
        + (" This was a quick trial, whose figures mean nothing." if machine.quick else "")
    )


def against_peers(machine: Machine, titles: dict[str, str], with_times: bool) -> str:
    comparisons = machine.comparisons()
    rows = []
    for key in filter(comparisons.__contains__, titles):
        found = comparisons[key]
        ratios = [f"{found.ratio(kernel):.1f}{TIMES}" for kernel in machine.kernels]
        rows.append([titles[key], found.peer, *[number(found.peer_us)] * with_times, *ratios])
    return table(
        ["Workload", "Fastest peer", *["Its µs"] * with_times, *kernel_headings(machine)], rows
    )


def headline(machine: Machine) -> str:
    return against_peers(machine, HEADLINES, with_times=False)


def peers(machine: Machine) -> str:
    return against_peers(machine, TITLES, with_times=True)


def study(machine: Machine) -> str:
    times: dict[tuple[str, str], dict[str, float]] = {}
    for row in machine.sections.get("study", []):
        subject = row["curve"] if row["variant"] == "auto" else f"{row['curve']}, {row['variant']}"
        column = row["mode"] if row["batch"] == 1 else "batch"
        times.setdefault((subject, row["kernel"]), {})[column] = row["us"]

    def cells(subject: str, kernel: str) -> list[str]:
        own = times[subject, kernel]
        modes = [own.get(column) for column in ("horizontal", "rns", "vertical", "batch")]
        scalar = times[subject, "scalar"]["vertical"]
        return [subject, f"`{kernel}`", *(number(us) if us else "-" for us in (scalar, *modes))]

    return table(
        ["Curve", "Kernel", "No SIMD", "`horizontal`", "`rns`", "`vertical`", "`vertical`, batch"],
        (cells(subject, kernel) for subject, kernel in times if kernel in machine.kernels),
    )


def service(machine: Machine) -> str:
    turns: list[dict[str, Record]] = machine.sections.get("service", [])

    def cheapest(key: str) -> Record:
        return min((turn[key] for turn in turns), key=lambda figures: figures["cpu_us"])

    def cells(key: str, title: str) -> list[str]:
        best = cheapest(key)
        verifies, waits = "per_second" in best, "p50_us" in best
        return [
            title,
            number(best["per_second"]) if verifies else "-",
            number(best["cpu_us"]),
            f"{best['cpu_us'] / cheapest('file')['cpu_us']:.2f}{TIMES}",
            f"{number(best['p50_us'] / 1e3)} / {number(best['p99_us'] / 1e3)}" if waits else "-",
        ]

    return table(
        [
            "Process",
            "Signatures a second",
            "CPU for each, µs",
            "Over `verify`",
            "Median / p99, ms",
        ],
        (cells(key, title) for key, title in SERVICE_TITLES.items() if turns),
    )


def urgency(machine: Machine) -> str:
    def cells(row: Record) -> list[str]:
        added = round(100 * (row["scheduled_ms"] / row["direct_ms"] - 1))
        return [row["bulk"], number(row["direct_ms"]), f"{added:+}%", number(row["wait_ms"])]

    return table(
        ["Bulk", "Its CPU, ms", "Scheduler adds", "Longest urgent wait, ms"],
        map(cells, machine.sections.get("urgency", [])),
    )


def languages(machine: Machine) -> str:
    rounds = machine.sections.get("bindings", {}).get("languages", {})
    others = [language for language in rounds if language != "C API"]
    ratios = [f"{min(rounds[language]) / min(rounds['C API']):.2f}{TIMES}" for language in others]
    return table(others, [ratios] if ratios else [])


def adapter(machine: Machine) -> str:
    def cells(work: str, us: dict[str, float]) -> list[str]:
        ratios = [f"{us['blst'] / us[kernel]:.1f}{TIMES}" for kernel in machine.kernels]
        return [work, number(us["blst"] / 1e3), *ratios]

    works = machine.sections.get("bindings", {}).get("adapter", {})
    return table(
        [f"Sets {TIMES} keys", "blst, ms", *kernel_headings(machine)],
        (cells(work, us) for work, us in works.items()),
    )


def memory(machine: Machine) -> str:
    def cells(key: str, peaks: dict[str, float]) -> list[str]:
        sizes = " / ".join(f"{int(size):,}" for size in peaks)
        return [MEMORY_TITLES[key], sizes, " / ".join(f"{mib:.0f}" for mib in peaks.values())]

    cases = machine.sections.get("memory", {})
    return table(["Input", "Size", "Peak, MiB"], (cells(*case) for case in cases.items()))
