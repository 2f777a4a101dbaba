#!/usr/bin/env bash
# examples/run counts as the standard text tools do, and names what is wrong with bad input.
set -euo pipefail
export LC_ALL=C IMPEL_BUILD_DIR=$PWD/build
source_dir=$(cd "$(dirname "$0")/../.." && pwd)
run=$source_dir/examples/run
licence=$source_dir/LICENSE

counted() {
  "$run" "$@" | awk '/^ +[0-9]+  / { print $1, $2 }'
}

expected() {
  tr -cs 'A-Za-z' '\n' < "$1" | tr '[:upper:]' '[:lower:]' | sed '/^$/d' | sort |
    uniq -c | sort -s -k1,1nr | awk -v limit="$2" 'NR <= limit { print $1, $2 }'
}

refused() {
  local message=$1
  shift
  if "$run" "$@" 2> errors.txt; then
    echo "examples/run accepted: $*"
    return 1
  fi
  grep -F -- "$message" errors.txt
}

"$run" > default.txt
grep '^backend: ' default.txt
grep '^seq .* ms$' default.txt
diff <(counted) <(expected "$licence" 20)
diff <(counted "$licence" 100000) <(expected "$licence" 100000)
diff <(counted - < "$licence") <(expected "$licence" 20)
diff <(counted <(cat "$licence")) <(expected "$licence" 20)

"$run" --policy seq > seq.txt
diff <(grep -e '^backend: ' -e ' ms$' seq.txt | awk '{ print $1 }') <(printf 'backend:\nseq\n')
diff <(counted "$licence" --policy=seq 5) <(expected "$licence" 5)
refused '"fast" is not the name of a backend; the available backends are:' --policy fast
refused 'needs a name' --policy

# shellcheck disable=SC2016  # the name must stay text
odd_name='-a "b" $(c); *.txt'
printf '\357\273\277One\r\none\0two caf\303\251' > "./$odd_name"
diff <(counted "$odd_name") <(printf '2 one\n1 café\n1 two\n')

printf 'Un\nÉcole école\n' > french.txt
for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32 LATIN1; do
  iconv -f UTF-8 -t $encoding french.txt > other.txt
  refused "'other.txt' is not UTF-8 text: line " other.txt | grep 'iconv -f'
done

# A long word is cut between characters.
printf '語%.0s' {1..100} > long.txt
"$run" long.txt | iconv -f UTF-8 -t UTF-8 | grep -F '語... (300 bytes)'

: > empty.txt
"$run" empty.txt | grep '0 bytes, 0 words, 0 distinct'

refused "cannot read 'absent.txt': there is no such file" absent.txt
refused 'it is a directory' .
refused 'Is a directory' - < .
refused "COUNT is 'many'" empty.txt many
