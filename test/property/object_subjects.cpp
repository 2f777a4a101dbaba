// Class types under users' own functors.
#include "awkward.h"
#include "family.h"

namespace property {

/// A GPU has a copy of the generator for each thread.
template <class Family>
void add_generators(std::vector<subject>& all, const char* elements) {
  if constexpr (!test::is_gpu) {
    PROPERTY_GENERATORS(ADD_SUBJECT)
  }
}

#if PROPERTY_PART(1)
const subject_group record_primitives([](std::vector<subject>& all) {
  add_every_primitive<family<record, own_functors>>(all, "records");
});
#endif

#if PROPERTY_PART(2)
const subject_group records_beyond_thrust([](std::vector<subject>& all) {
  add_calls_beyond_thrust<family<record, own_functors>>(all, "records");
});
#endif

#if PROPERTY_PART(3)
const subject_group object_primitives([](std::vector<subject>& all) {
  add_every_primitive<family<object, awkward_functors>>(all, "objects");
  add_generators<family<object, awkward_functors>>(all, "objects");
});
#endif

#if PROPERTY_FULL_PART(4)
const subject_group objects_beyond_thrust([](std::vector<subject>& all) {
  add_calls_beyond_thrust<family<object, awkward_functors>>(all, "objects");
});
#endif

#if PROPERTY_FULL_PART(5)
const subject_group remaining_objects([](std::vector<subject>& all) {
  add_remaining_calls<family<object, awkward_functors>>(all, "objects");
});
#endif

#if PROPERTY_PART(6)
const subject_group hashed_objects([](std::vector<subject>& all) {
  add_hashing_calls<family<object, awkward_functors>>(all, "objects");
});
#endif

#if PROPERTY_FULL_PART(7)
const subject_group hashed_records([](std::vector<subject>& all) {
  add_hashing_calls<family<record, own_functors>>(all, "records");
});
#endif

}  // namespace property
