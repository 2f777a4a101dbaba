#!/usr/bin/env bash
# tools/report-gpu chooses the quickest shape that is right, keeps private names out of its file, and
# writes a table that takes effect. Stand-ins play the card, and the scripts that build for it.
set -euo pipefail
source_dir=$(cd "$(dirname "$0")/../.." && pwd)

rm -rf report_gpu && mkdir -p report_gpu/{bin,table,'private name'/{test,benchmark}} && cd report_gpu
copy="$PWD/private name"
cp -r "$source_dir"/{tools,CMakeLists.txt} "$copy"
cp -r "$source_dir"/benchmark/{report,rows} "$copy/benchmark"
mkdir -p bin/include/{hip,rocprim} && touch bin/include/{hip/hip_runtime.h,rocprim/rocprim.hpp}
export PATH=$PWD/bin:$PATH CMAKE_PREFIX_PATH=$PWD/bin IMPEL_BUILD_DIR=$PWD/build

# stand_in FILE: a script whose body is the standard input.
stand_in() {
  { echo '#!/usr/bin/env bash' && cat; } > "$1"
  chmod +x "$1"
}

stand_in "$copy/tools/find-gpu" <<< 'echo hip gfx942'
stand_in bin/hipcc <<< 'printf "HIP version: 7.1.2-a\nAMD clang version 20.0.0git\nInstalledDir: /private\n"'
stand_in bin/rocminfo << 'END'
printf 'Agent 1\n  Marketing Name: A private CPU\n  Device Type:   CPU\n'
printf 'Agent 2\n  Uuid: private\n  Marketing Name:  Instinct\n  Device Type:   GPU\n'
END
stand_in "$copy/test/run" << 'END'
echo "Test project $IMPEL_BUILD_DIR of private"
[[ $* == *"${FAILS:-nothing}"* ]] || { echo '5 passed, 0 failed, 0 skipped' && exit; }
echo "/home/private/rocm/scan.hpp:3:4: error: no (lambda at /home/private name/a.h:1:2)"
printf 'Failed: hip/backend: Sort.Floats\n4 passed, 1 failed, 0 skipped\n' && exit 1
END
# Of the scan's shapes, the quickest is wrong, one does not build, one crashes, and the last is good.
stand_in "$copy/benchmark/run" << 'END'
if [[ $* != *--trials* ]]; then
  mkdir -p "$IMPEL_BUILD_DIR/../tables" && echo '| sort | 2.00x |' > "$IMPEL_BUILD_DIR/../tables/hip.md"
  exit
fi
mkdir -p "$IMPEL_BUILD_DIR/benchmark/benchmark/hip" && cd "$_"
trial() {
  printf '#!/bin/sh\necho '\''{"context": {}, "benchmarks": [{"name": "copy_if/20/", "label": "%s",
    "scratch_mib": 0, "median_us": %s}]}'\''; exit %s' "$2" "$3" "${4:-0}" > "$1" && chmod +x "$1"
}
trial scan_0 7 100; trial scan_1 8 10; trial scan_3 7 10 1; trial scan_4 7 90; trial scan_5 7 80
trial search_0 7 100; trial search_1 7 99; trial search_2 7 120; trial search_3 7 100
END

table=table/impel_gpu_tuning.h
report() { "$copy/tools/report-gpu" --output $table --shapes 'scan|search' "$@"; }
lacks() { ! grep -E "$1" $table; }

if FAILS=IMPEL_TEST_OPTIONS report; then exit 1; fi
grep -Fx '// scan.hpp:3:4: error: no (lambda at a.h:1:2)' $table
grep -Fx '// Failed: hip/backend: Sort.Floats' $table
lacks 'private|IMPEL_TUNING'

report
for line in 'Marketing Name: Instinct' 'HIP 7.1.2' '5 passed' '| sort | 2.00x |' 'gave other results' \
  'did not build' 'did not finish' 'chosen, 1.25x' 'ENTRY(chained, {128, 16, 4})'; do
  grep -F -- "$line" $table
done
lacks 'private|ENTRY.search'

if report --shapes none 2> errors.txt; then exit 1; fi
grep -F 'must match one of elements' errors.txt

block_size() {
  "$source_dir/tools/emulate-hip" -O0 -DIMPEL_NO_ROCPRIM "$@" \
    "$source_dir/test/commands/block_size.cpp" -o block_size && ./block_size
}
unset CMAKE_PREFIX_PATH IMPEL_BUILD_DIR
[[ $(block_size) == 256 ]]
[[ $(block_size -Itable) == 128 ]]
