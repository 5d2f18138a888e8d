/* A small US keyboard layout for Wine. GDK reads the characters of keys from Windows' layout DLL, which Wine lacks, so
 * without this no letter, digit or Space reaches any GTK 4 program there. */
#include <stddef.h>
#include <stdint.h>

enum
{
  KEY_SHIFT = 0x10,
  KEY_CONTROL = 0x11,
  KEY_ALT = 0x12,
  FOLLOWS_CAPS_LOCK = 1,
  NO_LEVEL = 0x0f,
};

typedef struct
{
  uint8_t code, attributes;
  uint16_t plain, shifted;
} Key;

static Key keys[64] = {
  { '\t', 0, '\t', '\t' }, { ' ', 0, ' ', ' ' },  { 0xbb, 0, '=', '+' },
  { 0xbc, 0, ',', '<' },   { 0xbd, 0, '-', '_' }, { 0xbe, 0, '.', '>' },
};

static const uint8_t modifier_bits[][2] = { { KEY_SHIFT, 1 }, { KEY_CONTROL, 2 }, { KEY_ALT, 4 }, { 0, 0 } };

static const struct
{
  const void *bits;
  uint16_t highest;
  uint8_t levels[4];
} modifiers = { modifier_bits, 3, { 0, 1, NO_LEVEL, NO_LEVEL } };

static const struct
{
  const Key *keys;
  uint8_t n_levels, key_size;
} key_tables[] = { { keys, 2, sizeof (Key) }, { NULL } };

static const void *const layout[16] = { &modifiers, key_tables };

const void *KbdLayerDescriptor (void);

const void *
KbdLayerDescriptor (void)
{
  Key *next = keys + 6;

  for (int letter = 0; letter < 26; letter++)
    *next++ = (Key){ 'A' + letter, FOLLOWS_CAPS_LOCK, 'a' + letter, 'A' + letter };
  for (int digit = 0; digit < 10; digit++)
    *next++ = (Key){ '0' + digit, 0, '0' + digit, ")!@#$%^&*("[digit] };
  return layout;
}
