// compiler: plain
// error: this algorithm needs forward iterators
#include <impel/extrema.h>

#include <iterator>

void call(std::istream_iterator<int> numbers) { impel::min_element(numbers, decltype(numbers){}); }
