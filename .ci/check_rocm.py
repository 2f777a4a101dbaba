"""Compiles every kernel to AMD machine code with Clang 22, and reads the code of a few.

Usage: check_rocm.py ROCM_FOLDER

No package has a rocPRIM that this HIP can compile, so it is left out.
"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from jobs import ROOT, Job, run_all

SOURCES = ROOT / "test" / "rocm"
ARCHITECTURES = ["gfx942", "gfx950", "gfx1201"]
WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"]

# Each target's wave size, and the waves on a SIMD when a compute unit holds 512 threads.
PROBED = {
    "gfx942": (64, 2),
    "gfx1201": (32, 8),
    "gfx1100 -mwavefrontsize64": (64, 4),
    "amdgcnspirv": (32, None),
}

# Under per-thread streams: the calls that are given no null stream, and Clang's own unused launch.
MAY_BE_RENAMED = {
    "hipMemcpy",
    "hipStreamIsCapturing",
    "hipStreamGetCaptureInfo_v2",
    "hipLaunchKernel",
}


def kernel_names() -> set[str]:
    """The library's structs that have a kernel's call operator."""
    return {
        name
        for header in (ROOT / "include" / "impel").rglob("*.h")
        for name, body in re.findall(
            r"^(?:struct|class) (\w+)[^;{]*{$(.*?)^};", header.read_text(), re.M | re.S
        )
        if re.search(r"operator\(\)\([^()]*\btile_memory\b", body) and "max_threads" in body
    }


def missing_kernels(code: Path) -> list[str]:
    entries = b" ".join(re.findall(rb"5entryI\w+\.kd\0", code.read_bytes())).decode()
    return [
        f"{code.stem} lacks {name}: add a call that reaches it to test/rocm/every_kernel.cpp"
        for name in sorted(kernel_names())
        if f"{len(name)}{name}" not in entries
    ]


def renamed_calls(code: Path) -> list[str]:
    called = {name.decode() for name in re.findall(rb"(hip\w+)_spt\0", code.read_bytes())}
    return [
        f"{name} takes the null stream for the thread's: give it a plain form in hip/runtime.h"
        for name in sorted(called - MAY_BE_RENAMED)
    ]


def faults_of_probe(target: str, code: str) -> list[str]:
    waves = PROBED[target][1]
    scope = "device" if target == "amdgcnspirv" else "agent"
    expectations = {
        "polls with relaxed atomics": re.search(rf'load atomic .*"{scope}"\) monotonic', code),
        "publishes with relaxed atomics": re.search(rf'store atomic .*"{scope}"\) monotonic', code),
        "has no volatile access": not re.search(r"(load|store) volatile", code),
        f"asks for {waves} waves on a SIMD": not waves or f'waves-per-eu"="{waves}' in code,
    }
    return [f"expected that {target} {what}" for what, holds in expectations.items() if not holds]


def stdpar_job(clang: list[str], scratch: Path) -> Job:
    drop_in = ROOT / "include" / "drop_in"
    (scratch / "rocprim").mkdir()  # The driver only looks for the folder.
    paths = [f"--hipstdpar-thrust-path={drop_in}", f"--hipstdpar-prim-path={scratch}"]
    paths.append(f"--hipstdpar-path={drop_in}/thrust/system/hip/hipstdpar")
    options = ["--hipstdpar", "--hipstdpar-interpose-alloc", "--offload-arch=gfx942", "-O1"]
    output = ["-c", str(SOURCES / "stdpar.cpp"), "-o", f"{scratch}/stdpar.o"]
    return Job("--hipstdpar", [*clang, *options, *paths, *output])


def faults_of_stdpar(code: bytes) -> list[str]:
    wanted = {"Impel kernel": rb"5entryI\w+\.kd\0", "interposed call": rb"__libc_memalign"}
    return [f"--hipstdpar gave no {name}" for name in wanted if not re.search(wanted[name], code)]


def main(rocm: str, scratch: Path) -> int:
    clang = ["clang++-22", "-std=c++17", *WARNINGS, f"-I{ROOT}/include", "-DIMPEL_NO_ROCPRIM"]
    clang += [f"--rocm-path={rocm}", "-isystem", f"{rocm}/include", "-x", "hip"]
    device = [*clang, "-O1", "--cuda-device-only", "--no-gpu-bundle-output"]
    every_kernel = str(SOURCES / "every_kernel.cpp")

    jobs = []
    for name in ARCHITECTURES:
        output = ["-c", every_kernel, "-o", f"{scratch}/{name}.o"]
        jobs.append(Job(name, [*device, f"--offload-arch={name}", *output]))
    host = ["--cuda-host-only", "--offload-arch=gfx942", "-fgpu-default-stream=per-thread"]
    jobs.append(Job("the host", [*clang, *host, "-c", every_kernel, "-o", f"{scratch}/host.o"]))
    for target, (lanes, _) in PROBED.items():
        options = [*f"--offload-arch={target}".split(), f"-DEXPECTED_WAVE_SIZE={lanes}"]
        output = ["-S", "-emit-llvm", str(SOURCES / "probes.hip"), "-o", f"{scratch}/{target}.ll"]
        jobs.append(Job(f"probes for {target}", [*device, *options, *output]))
    jobs.append(stdpar_job(clang, scratch))
    if run_all(jobs) != 0:
        return 1

    faults = [line for name in ARCHITECTURES for line in missing_kernels(scratch / f"{name}.o")]
    faults += renamed_calls(scratch / "host.o")
    for target in PROBED:
        faults += faults_of_probe(target, (scratch / f"{target}.ll").read_text())
    faults += faults_of_stdpar((scratch / "stdpar.o").read_bytes())
    print("\n".join(faults) or f"all {len(kernel_names())} kernels compile for each target")
    return 1 if faults else 0


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sys.exit(main(sys.argv[1], Path(folder)))
