// On a real GPU, only the policy's allocator can be made to fail.
#include "machine.h"

namespace property::machine {

kind under_test() { return kind::card; }
std::size_t slowness() { return 1; }
std::size_t launches() { return 0; }
void vary(std::uint64_t /*seed*/, int /*most_multiprocessors*/) {}
void plan_in_system(fault /*which*/, std::size_t /*nth*/) { report_misuse("a card has no faults"); }
bool call_off_in_system() { return false; }
void fail_functor() { report_misuse("a functor ran on the host"); }
void restart() {}
std::size_t live_blocks() { return 0; }
bool has_pending_error() { return false; }

}  // namespace property::machine
