#pragma once

#include <algorithm>
#include <chrono>
#include <ctime>
#include <vector>

namespace bench {

/// The processor time that `work` takes, in nanoseconds.
template <class Work>
double cpu_ns(const Work& work) {
    timespec start{};
    timespec end{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    work();
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return (static_cast<double>(end.tv_sec - start.tv_sec) * 1e9) +
           static_cast<double>(end.tv_nsec - start.tv_nsec);
}

template <class Work>
double wall_ns(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>{std::chrono::steady_clock::now() - start}.count();
}

inline double median(std::vector<double> samples) {
    std::ranges::sort(samples);
    return (samples[samples.size() / 2] + samples[(samples.size() - 1) / 2]) / 2;
}

/// The median of what `measure` returns.
template <class Measure>
double median_of(int times, const Measure& measure) {
    std::vector<double> samples;
    samples.reserve(static_cast<std::size_t>(times));
    for (int count = 0; count < times; ++count) {
        samples.push_back(measure());
    }
    return median(samples);
}

}  // namespace bench
