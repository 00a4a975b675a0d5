/* Random streams: SplitMix64 (Steele, Lea and Flood, 2014). A stream is one number, so a history
 * can keep it with every step. */
#pragma once

#include <stdint.h>

typedef uint64_t NornStream;

/* Each purpose has a stream of its own, so that drawing from one never disturbs another. */
typedef enum
{
  NORN_STREAM_EVENTS = 1,
  NORN_STREAM_DICE,
  NORN_STREAM_CASTS,
  NORN_STREAM_OUTCOMES,
  NORN_STREAM_STORY,
  NORN_STREAM_AUTOS,
  NORN_STREAM_PLAYS,
} NornStreamPurpose;

static inline uint64_t
norn_mix (uint64_t bits)
{
  bits = (bits ^ (bits >> 30)) * UINT64_C (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

/* A stream unrelated to the given one, or that one itself for `luck` 0. */
static inline NornStream
norn_stream_turn (NornStream stream, uint64_t luck)
{
  return luck == 0 ? stream : norn_mix (stream ^ norn_mix (luck));
}

static inline NornStream
norn_stream_new (uint64_t seed, NornStreamPurpose purpose)
{
  return norn_stream_turn (seed, ~(uint64_t) purpose);
}

static inline NornStream
norn_stream_skip (NornStream stream, uint64_t numbers)
{
  return stream + numbers * UINT64_C (0x9e3779b97f4a7c15);
}

static inline NornStream
norn_stream_advance (NornStream stream)
{
  return norn_stream_skip (stream, 1);
}

/* The stream's present number, in [0, 1). */
static inline double
norn_stream_read (NornStream stream)
{
  return (double) (int64_t) (norn_mix (stream) >> 11) * 0x1p-53;
}

/* Advances, and picks evenly among `count` things, but for a bias of less than 2^-32. */
static inline uint32_t
norn_stream_pick (NornStream *stream, uint32_t count)
{
  uint64_t bits = norn_mix (*stream = norn_stream_advance (*stream));

  return (uint32_t) (((bits >> 32) * count + ((bits & UINT32_MAX) * count >> 32)) >> 32);
}
