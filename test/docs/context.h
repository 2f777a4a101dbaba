// The names that fragments in the docs use without declaring them.
#pragma once

#include <cuda_runtime.h>
#include <emulator.h>
#include <gtest/gtest.h>
#include <impel/async.h>
#include <impel/impel.h>
#include <impel/tbb.h>

#include <cstdio>
#include <thread>
#include <vector>

extern impel::device_vector<int> d, keys;
extern impel::device_vector<float> items;
extern impel::host_vector<int> h, jobs;
extern int *first, *last;
extern std::size_t n;
extern cudaStream_t stream;

void run_job(int job);
