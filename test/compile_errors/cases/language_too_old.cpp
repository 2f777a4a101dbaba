// compiler: plain_cxx14
// error: add -std=c++17
#include <impel/sort.h>
