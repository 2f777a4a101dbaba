// The file of a mixed program that a GPU's compiler builds.
#include <thrust/reduce.h>

#include "ledger.h"

int total(const ledger& book) { return thrust::reduce(book.amounts.begin(), book.amounts.end()); }
