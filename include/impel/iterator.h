// Every fancy iterator, and the means to write your own.
#pragma once

#include "iterator/advance.h"
#include "iterator/constant_iterator.h"
#include "iterator/counting_iterator.h"
#include "iterator/discard_iterator.h"
#include "iterator/iterator_adaptor.h"
#include "iterator/offset_iterator.h"
#include "iterator/permutation_iterator.h"
#include "iterator/retag.h"
#include "iterator/reverse_iterator.h"
#include "iterator/shuffle_iterator.h"
#include "iterator/strided_iterator.h"
#include "iterator/tabulate_output_iterator.h"
#include "iterator/transform_input_output_iterator.h"
#include "iterator/transform_iterator.h"
#include "iterator/transform_output_iterator.h"
#include "iterator/zip_iterator.h"
