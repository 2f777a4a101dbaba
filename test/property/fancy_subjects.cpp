// Users' own functors on small elements, behind iterators that are not contiguous.
#include <impel/iterator/reverse_iterator.h>
#include <impel/iterator/zip_iterator.h>

#include "elements.h"
#include "family.h"

namespace property {

/// The upper halves run forwards, and the lower halves backwards.
struct zipped {
  static constexpr serves calls = serves::all_calls;

  explicit zipped(const std::vector<code>& codes)
      : upper(upload<std::uint16_t>(codes, [](code x) { return std::uint16_t(x >> 16); })),
        lower(
            upload<std::uint16_t>({codes.rbegin(), codes.rend()}, coding<std::uint16_t>::decode)) {}

  auto begin() { return impel::make_zip_iterator(upper.begin(), lower.rbegin()); }

  std::vector<code> read() const {
    std::vector<code> codes = download(upper);
    const std::vector<code> rest = download(lower);
    auto low = rest.rbegin();
    for (code& each : codes) each = each << 16 | *low++;
    return codes;
  }

  test::vector<std::uint16_t> upper, lower;
};

template <class Family>
void add_ordering(std::vector<subject>& all, const char* elements) {
  PROPERTY_SORTS(ADD_SUBJECT)
  PROPERTY_MERGES(ADD_SUBJECT)
  PROPERTY_OTHER_MERGES(ADD_SUBJECT)
}

struct backwards : in_vector<std::uint32_t> {
  explicit backwards(const std::vector<code>& codes) : in_vector({codes.rbegin(), codes.rend()}) {}

  auto begin() { return items.rbegin(); }

  std::vector<code> read() const {
    const std::vector<code> codes = in_vector::read();
    return {codes.rbegin(), codes.rend()};
  }
};

#if PROPERTY_PART(1)
const subject_group zipped_primitives([](std::vector<subject>& all) {
  add_every_primitive<family<halves, own_functors, zipped>>(all, "zipped halves");
});
#endif

#if PROPERTY_PART(2)
const subject_group reversed_ordering([](std::vector<subject>& all) {
  add_ordering<family<std::uint32_t, own_functors, backwards>>(all, "reversed words");
});
#endif

#if PROPERTY_FULL_PART(3)
const subject_group zipped_beyond_thrust([](std::vector<subject>& all) {
  add_calls_beyond_thrust<family<halves, own_functors, zipped>>(all, "zipped halves");
});
#endif

#if PROPERTY_FULL_PART(4)
const subject_group hashed_zipped([](std::vector<subject>& all) {
  add_hashing_calls<family<halves, own_functors, zipped>>(all, "zipped halves");
});
#endif

}  // namespace property
