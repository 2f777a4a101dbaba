#!/usr/bin/env bash
# check_blocks.py fails on each kind of broken block, and names its line.
set -euo pipefail
compiler=${1:?name a compiler}
check=$(dirname "$0")/check_blocks.py

# refused PAGE PATTERN...
refused() {
  echo "$1" > broken.md
  if LC_ALL=C python3 "$check" "$compiler" broken.md &> output.txt; then
    echo "accepted: $1"
    return 1
  fi
  for pattern in "${@:2}"; do
    grep "^broken.md:$pattern" output.txt || { cat output.txt && return 1; }
  done
}

refused '~~~cpp
struct one {
  int operator()() const { return absent; }
};
impel::no_such_algorithm(first, last);
~~~' '3:.*error: .*absent' '5:.*error: .*no_such_algorithm'

refused '- A list:
  ~~~cpp
  int main() { return absent; }
  ~~~' '3:.*error: .*absent'

refused '~~~cpp
int main() {}  // prints 18
~~~' '2: the program should print'

refused '~~~cpp
int main() { return 1; }
~~~' '2: .*exited with 1'

refused '~~~
int unlabelled;
~~~' '1: the block has no language'
