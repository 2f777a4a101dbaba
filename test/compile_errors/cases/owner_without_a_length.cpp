// compiler: plain
// error: their owner needs their number
#include <impel/unique_ptr.h>

#include <string>

void call(impel::device_ptr<std::string> names) { impel::unique_ptr<std::string[]> owner(names); }
