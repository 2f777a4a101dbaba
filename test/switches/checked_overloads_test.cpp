// No right call of any overload fails a check, or gives another answer under them.
#define IMPEL_CHECKED
#include "../algorithm/overloads_test.cpp"  // NOLINT(bugprone-suspicious-include)
