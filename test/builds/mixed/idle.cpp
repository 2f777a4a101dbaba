// Shares nothing with the other files of its program.
#include <thrust/detail/config.h>

#if defined(WITH_MAIN)
int main() { std::puts("started on " IMPEL_QUOTE(IMPEL_DEVICE_NAMESPACE)); }
#endif
