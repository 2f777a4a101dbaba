// compiler: runtime_only
// silent
#include <impel/device_vector.h>

#include <list>

impel::device_vector<long> call(const std::list<int>& list) {
  impel::device_vector<long> values(list.begin(), list.end());
  values.resize(9, 1);
  return {values.begin(), values.end()};
}
