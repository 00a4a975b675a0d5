/* Bytes as bundles and saves store them, the same on every machine.
 *
 * A file is a header and a body. The header is 8 bytes of magic, the format's version (4 bytes),
 * the body's length (8), and a checksum of the version and the body (8), all little-endian. It is
 * the same in every version, so any release can tell a newer file from a damaged one.
 *
 * An encoder and a decoder both remember a failure and go on harmlessly, so their callers need to
 * look only at the end.
 */
#pragma once

#include "runtime/memory.h"

#define NORN_HEADER_SIZE 28

typedef struct
{
  char magic[9];    /* 8 bytes, and the NUL of a literal */
  uint32_t version; /* the one that is written, and the newest that is read; the first is 1 */
} NornFileFormat;

/* Set `allocator`, and leave the rest zero. The caller frees `bytes`, whatever happens. */
typedef struct
{
  const NornAllocator *allocator;
  NORN_ARRAY (uint8_t) bytes;
  bool failed; /* for lack of memory */
} NornEncoder;

/* Leaves room for the header, which norn_encoder_finish() fills in. */
NornEncoder norn_encoder_begin (const NornAllocator *allocator);
NornStatus norn_encoder_finish (NornEncoder *encoder, const NornFileFormat *format);

void norn_encode_bytes (NornEncoder *encoder, const void *bytes, size_t length);
/* Seven bits to a byte, low ones first, so small numbers are short. */
void norn_encode_number (NornEncoder *encoder, uint64_t number);
/* Always 8 bytes. */
void norn_encode_word (NornEncoder *encoder, uint64_t word);
/* Exact to the bit, and short for round numbers. */
void norn_encode_double (NornEncoder *encoder, double number);
/* Its length, its bytes and a NUL. */
void norn_encode_text (NornEncoder *encoder, const char *text);

/* NORN_NONE is as short as a small index. */
static inline void
norn_encode_index (NornEncoder *encoder, uint32_t index)
{
  norn_encode_number (encoder, (uint32_t) (index + 1));
}

/* Once it has failed, it is at its end, and gives 0, "" or NORN_NONE. */
typedef struct
{
  const uint8_t *at, *end;
  uint32_t version; /* of the file */
  bool failed;
} NornDecoder;

/* Checks the header and the checksum. Gives NORN_OK or NORN_UNREADABLE. `out_flaw` may be NULL. */
NornStatus norn_decoder_begin (NornDecoder *decoder, const NornFileFormat *format,
                               const void *bytes, size_t size, NornFlaw *out_flaw);
/* The file is damaged if the decoder has failed, or has not come to its end. */
NornStatus norn_decoder_finish (const NornDecoder *decoder, NornFlaw *out_flaw);

/* Fails the decoder unless `holds`, and gives `holds`. */
static inline bool
norn_decoder_require (NornDecoder *decoder, bool holds)
{
  if (!holds)
    {
      decoder->at = decoder->end;
      decoder->failed = true;
    }
  return holds;
}

/* They stay in the file. NULL if there are too few. */
const uint8_t *norn_decode_bytes (NornDecoder *decoder, size_t length);
uint64_t norn_decode_long_number (NornDecoder *decoder);
uint64_t norn_decode_word (NornDecoder *decoder);
void norn_decode_numbers (NornDecoder *decoder, uint64_t *numbers, size_t count);
/* What a number stands for, if it was encoded as a double. */
double norn_number_as_double (uint64_t stored);
/* It stays in the file, and is valid UTF-8. */
const char *norn_decode_text (NornDecoder *decoder);

static inline uint64_t
norn_decode_number (NornDecoder *decoder)
{
  const uint8_t *at = decoder->at;

  if (decoder->end - at >= 2)
    {
      if (at[0] < 0x80)
        return *decoder->at++;
      if (at[1] < 0x80)
        {
          decoder->at += 2;
          return (at[0] & 0x7fU) | (uint32_t) at[1] << 7;
        }
    }
  return norn_decode_long_number (decoder);
}

static inline uint32_t
norn_decode_at_most (NornDecoder *decoder, uint32_t most)
{
  uint64_t number = norn_decode_number (decoder);

  return norn_decoder_require (decoder, number <= most) ? (uint32_t) number : 0;
}

/* One below `count`, or NORN_NONE. */
static inline uint32_t
norn_decode_index (NornDecoder *decoder, uint32_t count)
{
  return norn_decode_at_most (decoder, count) - 1;
}

/* Of items that follow and take at least a byte each, so that a short file cannot ask for much
 * memory. */
static inline uint32_t
norn_decode_count (NornDecoder *decoder)
{
  uint32_t count = norn_decode_at_most (decoder, INT32_MAX);

  return norn_decoder_require (decoder, count <= (size_t) (decoder->end - decoder->at)) ? count : 0;
}

bool norn_is_utf8 (const char *text, size_t length);
/* Writes the checksum that a file of `size` bytes, at least a header's, should have. */
void norn_stamp_checksum (uint8_t *file, size_t size);
/* Translates a sentence and puts a word for its {1}, as snprintf() does. */
size_t norn_write_sentence (const char *sentence, const char *word, NornTranslator translate,
                            char *text, size_t size);
