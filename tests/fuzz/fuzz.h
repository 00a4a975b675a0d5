/* A fuzz target is libFuzzer's entry point. Without libFuzzer, replay.c calls it on files. */
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);
