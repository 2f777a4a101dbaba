// compiler: emulated
// error: a GPU cannot sort by strings
#include <impel/execution_policy.h>
#include <impel/sort_by.h>

struct word {
  std::string_view text;
};

void call(word* words) { impel::sort_by(impel::device, words, words + 3, &word::text); }
