#!/usr/bin/env bash
# The README's program builds by the README's command, and prints what its comment says.
set -euo pipefail
source_dir=$(cd "$(dirname "$0")/../.." && pwd)

awk '/^```/ { inside = $0 == "```cpp"; next } inside' "$source_dir/README.md" > readme.cpp
g++ -fopenmp "-I$source_dir/include" readme.cpp -o readme
diff <(./readme) <(sed -n 's|.*// prints ||p' readme.cpp)
