// Marks the function that a loader looks for in a runtime.
#pragma once

#ifdef _WIN32
#define VERGENCE_EXPORT __declspec(dllexport)
#else
#define VERGENCE_EXPORT __attribute__((visibility("default")))
#endif
