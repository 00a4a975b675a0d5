#include "runtime/wire.h"

#include <stdio.h>
#include <string.h>

#define MAGIC_SIZE 8
#define VERSION_AT 8
#define LENGTH_AT 12
#define CHECKSUM_AT 20
#define LANES 4

/* Marks a sentence for the translators. */
#define N_(sentence) sentence

/* Compilers make one load of each. */
static inline uint64_t
read_half (const uint8_t *bytes)
{
  return bytes[0] | (uint32_t) bytes[1] << 8 | (uint32_t) bytes[2] << 16
         | (uint32_t) bytes[3] << 24;
}

static inline uint64_t
read_word (const uint8_t *bytes)
{
  return read_half (bytes) | read_half (bytes + 4) << 32;
}

static void
write_fixed (uint8_t *bytes, uint64_t number, unsigned size)
{
  for (unsigned i = 0; i < size; i++)
    bytes[i] = (uint8_t) (number >> 8 * i);
}

/* It can be undone, given either argument, so a change within one word always shows. */
static inline uint64_t
absorb (uint64_t sum, uint64_t word)
{
  sum = (sum ^ word) * UINT64_C (0x9e3779b97f4a7c15);
  return sum ^ sum >> 29;
}

/* The lanes do not wait for each other. This is part of the formats, and must never change. */
static uint64_t
checksum (const uint8_t *file, size_t size)
{
  uint64_t lanes[LANES] = { 1, 2, 3, 4 };
  uint64_t sum = absorb (size, read_half (file + VERSION_AT));
  size_t at = NORN_HEADER_SIZE;

  for (; size - at >= sizeof lanes; at += sizeof lanes)
    for (size_t lane = 0; lane < LANES; lane++)
      lanes[lane] = absorb (lanes[lane], read_word (file + at + 8 * lane));
  for (size_t lane = 0; lane < LANES; lane++)
    sum = absorb (sum, lanes[lane]);
  for (; at < size; at++)
    sum = absorb (sum, file[at]);
  return sum;
}

void
norn_stamp_checksum (uint8_t *file, size_t size)
{
  write_fixed (file + CHECKSUM_AT, checksum (file, size), 8);
}

/* A round number has its zeros at the low end, and a short one needs them at the high end. */
static uint64_t
reverse_bytes (uint64_t word)
{
  const uint64_t bytes = UINT64_C (0x00ff00ff00ff00ff), pairs = UINT64_C (0x0000ffff0000ffff);

  word = (word & bytes) << 8 | (word >> 8 & bytes);
  word = (word & pairs) << 16 | (word >> 16 & pairs);
  return word << 32 | word >> 32;
}

NornEncoder
norn_encoder_begin (const NornAllocator *allocator)
{
  NornEncoder encoder = { allocator };

  encoder.failed = !norn_array_append (allocator, &encoder.bytes, NULL, NORN_HEADER_SIZE);
  return encoder;
}

NornStatus
norn_encoder_finish (NornEncoder *encoder, const NornFileFormat *format)
{
  uint8_t *file = encoder->bytes.at;

  if (encoder->failed)
    return NORN_NO_MEMORY;
  memcpy (file, format->magic, MAGIC_SIZE);
  write_fixed (file + VERSION_AT, format->version, 4);
  write_fixed (file + LENGTH_AT, encoder->bytes.count - NORN_HEADER_SIZE, 8);
  norn_stamp_checksum (file, encoder->bytes.count);
  return NORN_OK;
}

void
norn_encode_bytes (NornEncoder *encoder, const void *bytes, size_t length)
{
  encoder->failed =
      encoder->failed || !norn_array_append (encoder->allocator, &encoder->bytes, bytes, length);
}

void
norn_encode_number (NornEncoder *encoder, uint64_t number)
{
  encoder->failed =
      encoder->failed || !norn_array_reserve (encoder->allocator, &encoder->bytes, 10);
  if (encoder->failed)
    return;
  for (; number >= 0x80; number >>= 7)
    encoder->bytes.at[encoder->bytes.count++] = (uint8_t) (number | 0x80);
  encoder->bytes.at[encoder->bytes.count++] = (uint8_t) number;
}

void
norn_encode_word (NornEncoder *encoder, uint64_t word)
{
  uint8_t bytes[8];

  write_fixed (bytes, word, sizeof bytes);
  norn_encode_bytes (encoder, bytes, sizeof bytes);
}

void
norn_encode_double (NornEncoder *encoder, double number)
{
  uint64_t bits;

  memcpy (&bits, &number, sizeof bits);
  norn_encode_number (encoder, reverse_bytes (bits));
}

void
norn_encode_text (NornEncoder *encoder, const char *text)
{
  size_t length = strlen (text);

  norn_encode_number (encoder, length);
  norn_encode_bytes (encoder, text, length + 1);
}

static NornStatus
report (NornFlaw flaw, NornFlaw *out_flaw)
{
  if (out_flaw != NULL)
    *out_flaw = flaw;
  return flaw.kind == NORN_FLAW_NONE ? NORN_OK : NORN_UNREADABLE;
}

static NornFlaw
inspect (const NornFileFormat *format, const uint8_t *file, size_t size)
{
  uint32_t version;

  if (size > 0 && memcmp (file, format->magic, size < MAGIC_SIZE ? size : MAGIC_SIZE) != 0)
    return (NornFlaw){ NORN_FLAW_FOREIGN };
  if (size < NORN_HEADER_SIZE)
    return (NornFlaw){ NORN_FLAW_CUT };
  version = (uint32_t) read_half (file + VERSION_AT);
  if (read_word (file + LENGTH_AT) > size - NORN_HEADER_SIZE)
    return (NornFlaw){ NORN_FLAW_CUT, version };
  if (read_word (file + LENGTH_AT) < size - NORN_HEADER_SIZE || version == 0
      || read_word (file + CHECKSUM_AT) != checksum (file, size))
    return (NornFlaw){ NORN_FLAW_DAMAGED, version };
  return (NornFlaw){ version > format->version ? NORN_FLAW_NEWER : NORN_FLAW_NONE, version };
}

NornStatus
norn_decoder_begin (NornDecoder *decoder, const NornFileFormat *format, const void *bytes,
                    size_t size, NornFlaw *out_flaw)
{
  const uint8_t *file = bytes;
  NornFlaw flaw = inspect (format, file, size);

  if (flaw.kind == NORN_FLAW_NONE)
    *decoder = (NornDecoder){ file + NORN_HEADER_SIZE, file + size, flaw.version };
  else
    *decoder = (NornDecoder){ file, file, flaw.version, .failed = true };
  return report (flaw, out_flaw);
}

NornStatus
norn_decoder_finish (const NornDecoder *decoder, NornFlaw *out_flaw)
{
  bool is_sound = !decoder->failed && decoder->at == decoder->end;

  return report ((NornFlaw){ is_sound ? NORN_FLAW_NONE : NORN_FLAW_DAMAGED, decoder->version },
                 out_flaw);
}

const uint8_t *
norn_decode_bytes (NornDecoder *decoder, size_t length)
{
  if (!norn_decoder_require (decoder, length <= (size_t) (decoder->end - decoder->at)))
    return NULL;
  decoder->at += length;
  return decoder->at - length;
}

uint64_t
norn_decode_long_number (NornDecoder *decoder)
{
  uint64_t number = 0;

  for (unsigned shift = 0; decoder->at < decoder->end; shift += 7)
    {
      uint8_t byte = *decoder->at++;

      if (shift == 63 && byte > 1)
        break;
      number |= (uint64_t) (byte & 0x7f) << shift;
      if (byte < 0x80)
        return number;
    }
  norn_decoder_require (decoder, false);
  return 0;
}

uint64_t
norn_decode_word (NornDecoder *decoder)
{
  const uint8_t *bytes = norn_decode_bytes (decoder, 8);

  return bytes != NULL ? read_word (bytes) : 0;
}

void
norn_decode_numbers (NornDecoder *decoder, uint64_t *numbers, size_t count)
{
  const uint8_t *at = decoder->at, *end = decoder->end;

  for (size_t i = 0; i < count; i++)
    if (at < end && *at < 0x80)
      numbers[i] = *at++;
    else
      {
        decoder->at = at;
        numbers[i] = norn_decode_number (decoder);
        at = decoder->at;
      }
  decoder->at = at;
}

double
norn_number_as_double (uint64_t stored)
{
  uint64_t bits = reverse_bytes (stored);
  double number;

  memcpy (&number, &bits, sizeof number);
  return number;
}

const char *
norn_decode_text (NornDecoder *decoder)
{
  size_t length = norn_decode_count (decoder);
  const char *text = (const char *) norn_decode_bytes (decoder, length + 1);

  return norn_decoder_require (decoder, text != NULL
                                            && memchr (text, '\0', length + 1) == text + length
                                            && norn_is_utf8 (text, length))
             ? text
             : "";
}

/* The length of the character of several bytes at `at`, or 0 if there is none. */
static size_t
measure_character (const uint8_t *at, size_t room)
{
  static const uint32_t least[] = { [2] = 0x80, 0x800, 0x10000 };
  size_t length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
  uint32_t code = at[0] & 0xffU >> length;

  if (at[0] < 0xc0 || length > room)
    return 0;
  for (size_t i = 1; i < length; i++)
    {
      if ((at[i] & 0xc0) != 0x80)
        return 0;
      code = code << 6 | (at[i] & 0x3fU);
    }
  return code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

bool
norn_is_utf8 (const char *text, size_t length)
{
  const uint8_t *bytes = (const uint8_t *) text;

  for (size_t at = 0, step; at < length; at += step)
    if (length - at >= 8 && (read_word (bytes + at) & UINT64_C (0x8080808080808080)) == 0)
      step = 8;
    else if ((step = bytes[at] < 0x80 ? 1 : measure_character (bytes + at, length - at)) == 0)
      return false;
  return true;
}

size_t
norn_write_sentence (const char *sentence, const char *word, NornTranslator translate, char *text,
                     size_t size)
{
  const char *gap;

  sentence = translate != NULL ? translate (sentence) : sentence;
  gap = strstr (sentence, "{1}");
  if (gap == NULL)
    return (size_t) snprintf (text, size, "%s", sentence);
  return (size_t) snprintf (text, size, "%.*s%s%s", (int) (gap - sentence), sentence, word,
                            gap + 3);
}

size_t
norn_write_flaw (NornFlaw flaw, NornTranslator translate, char *text, size_t size)
{
  static const char *const sentences[] = {
    [NORN_FLAW_NONE] = N_ ("The file is sound"),
    [NORN_FLAW_FOREIGN] = N_ ("The file is of another kind, or was not made by Norn"),
    [NORN_FLAW_CUT] = N_ ("The file is cut short"),
    [NORN_FLAW_DAMAGED] = N_ ("The file is damaged"),
    [NORN_FLAW_NEWER] = N_ ("The file is of format {1}, and needs a newer version of Norn"),
  };
  char version[16];

  snprintf (version, sizeof version, "%lu", (unsigned long) flaw.version);
  return norn_write_sentence (sentences[flaw.kind], version, translate, text, size);
}
