#!/usr/bin/env bash
# The benchmark's report keeps each cell's best time, and refuses unequal checksums.
set -euo pipefail
compare=$(cd "$(dirname "$0")/../.." && pwd)/benchmark/report/compare.py

rm -rf report && mkdir -p report/benchmark/omp && cd report
printf 'omp/impel\nomp/peer\n' > benchmark/programs.txt

# stand_in NAME CHECKSUM TIME...: a program that reports the next of the times on each run.
stand_in() {
  local program=benchmark/omp/$1
  printf '%s\n' "${@:3}" > "$program.times"
  cat > "$program" << END
#!/bin/sh
time=\$(head -n 1 "\$0.times") && sed -i 1d "\$0.times"
echo '{"context": {"version": "$1 1.0"},
  "benchmarks": [{"name": "sort/10/manual_time", "label": "$2", "scratch_mib": 3,
  "median_us": '"\$time"'}]}'
END
  chmod +x "$program"
}

stand_in impel 7 30 20 40
stand_in peer 7 50 90 60
python3 -B "$compare" . --sizes=10
grep -E '^\| sort +\| +20.0 \| 50.0 \(2.50x\) \|$' omp.md
grep -F 'peer: 2.50x' omp.svg
grep -F 'beside impel 1.0 and peer 1.0.' omp.md

stand_in impel 7 10 80 25
stand_in peer 7 50
python3 -B "$compare" . --sizes=10 --rounds=1 --threads=4,1
grep -E '^\| sort +\| 80.0 \(1.0x\) \| 25.0 \(3.2x\) \|$' omp.md

stand_in impel 7 1
stand_in peer 7 1
python3 -B "$compare" . --sizes=10 --rounds=1 --scratch | grep -E '^\| sort +\| +3.0 \| +3.0 \|$'

stand_in impel 7 1
stand_in peer 8 1
if python3 -B "$compare" . --sizes=10 --rounds=1 2> errors.txt; then exit 1; fi
grep -F 'sort at 2^10: 7 from impel; 8 from peer' errors.txt

echo omp/other >> benchmark/programs.txt
stand_in impel 7 20
stand_in peer 7 50
stand_in other 7 30
python3 -B "$compare" . --sizes=10 --rounds=1 | grep -E '^\| best peer +\| 1.50x \| 1.50x \| +0 of 1 \|$'
