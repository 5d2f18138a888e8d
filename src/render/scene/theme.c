#include "render/scene/theme.h"

#include <math.h>

/* clang-format off */
#define HEX(rgb) { ((rgb) >> 16) / 255.0f, ((rgb) >> 8 & 0xff) / 255.0f, ((rgb) & 0xff) / 255.0f, 1 }

/* Neighbours differ in lightness as well as in hue, so that they stay apart with any colour blindness. */
#define CLASSES_ON_LIGHT \
  { HEX (0xc25400), HEX (0x1668d4), HEX (0x00876c), HEX (0xc2439b), HEX (0x8f7a00), \
    HEX (0x1b9cc4), HEX (0x7a3a12), HEX (0x5b34b0), HEX (0x5f6670), HEX (0xc4122f) }
#define CLASSES_ON_DARK \
  { HEX (0xffa348), HEX (0x62a8ff), HEX (0x2fcfa5), HEX (0xf28ad2), HEX (0xece05a), \
    HEX (0x9be4f7), HEX (0xc08a62), HEX (0xa98bff), HEX (0xb4b9c2), HEX (0xff6672) }

const Theme theme_light = {
  .name = "light", .window = HEX (0xf1f2f5), .paper = HEX (0xffffff),
  .ink = HEX (0x1d1f27), .muted = HEX (0x5c6270), .ghost = HEX (0xb2b6bf), .grid = HEX (0xe0e2e7),
  .positive = HEX (0x1668d4), .negative = HEX (0xc25400), .delta = HEX (0x7b2fbe),
  .good = HEX (0x0f7d4f), .bad = HEX (0xc4122f), .highlight = HEX (0xffec99),
  .classes = CLASSES_ON_LIGHT, .line_scale = 1,
};

const Theme theme_dark = {
  .name = "dark", .window = HEX (0x18191c), .paper = HEX (0x26272c),
  .ink = HEX (0xf4f5f7), .muted = HEX (0xb0b5c0), .ghost = HEX (0x686d78), .grid = HEX (0x3e4048),
  .positive = HEX (0x62a8ff), .negative = HEX (0xffa348), .delta = HEX (0xd5a3ff),
  .good = HEX (0x57d99a), .bad = HEX (0xff8389), .highlight = HEX (0x5a4d16),
  .classes = CLASSES_ON_DARK, .line_scale = 1,
};

const Theme theme_contrast = {
  .name = "contrast", .window = HEX (0xd8d8d8), .paper = HEX (0xffffff),
  .ink = HEX (0x000000), .muted = HEX (0x24262b), .ghost = HEX (0x74777e), .grid = HEX (0xa6a9b0),
  .positive = HEX (0x0040b0), .negative = HEX (0x933a00), .delta = HEX (0x5a0ca3),
  .good = HEX (0x005c35), .bad = HEX (0xa3001b), .highlight = HEX (0xffe94d),
  .classes = CLASSES_ON_LIGHT, .line_scale = 1.3,
};

const Theme theme_contrast_dark = {
  .name = "contrast-dark", .window = HEX (0x303030), .paper = HEX (0x000000),
  .ink = HEX (0xffffff), .muted = HEX (0xe4e6ea), .ghost = HEX (0x9a9ea6), .grid = HEX (0x60636b),
  .positive = HEX (0x7cbcff), .negative = HEX (0xffb15c), .delta = HEX (0xe2bcff),
  .good = HEX (0x6bf0b0), .bad = HEX (0xff9ca1), .highlight = HEX (0x524400),
  .classes = CLASSES_ON_DARK, .line_scale = 1.3,
};
/* clang-format on */

static const Theme *const themes[] = { &theme_light, &theme_dark, &theme_contrast, &theme_contrast_dark };

const Theme *
theme_for (gboolean dark, gboolean high_contrast)
{
  return themes[(dark ? 1 : 0) + (high_contrast ? 2 : 0)];
}

const Theme *
theme_find (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (themes); i++)
    if (g_strcmp0 (themes[i]->name, name) == 0)
      return themes[i];
  return NULL;
}

Colour
theme_signed (const Theme *self, double value)
{
  if (isnan (value))
    return self->paper;
  return colour_mix (self->paper, value < 0 ? self->negative : self->positive, MIN (fabs (value), 1));
}

Colour
theme_class (const Theme *self, size_t class_index, size_t n_classes)
{
  if (n_classes == 2)
    return class_index == 0 ? self->negative : self->positive;
  return self->classes[class_index % THEME_N_CLASSES];
}

Colour
colour_mix (Colour from, Colour to, double share)
{
  float part = (float) share;

  /* No colour has no hue, so only the other's opacity changes. */
  if (from.alpha == 0)
    return colour_faded (to, share);
  if (to.alpha == 0)
    return colour_faded (from, 1 - share);
  return (Colour){ from.red + (to.red - from.red) * part, from.green + (to.green - from.green) * part,
                   from.blue + (to.blue - from.blue) * part, from.alpha + (to.alpha - from.alpha) * part };
}

Colour
colour_faded (Colour colour, double opacity)
{
  colour.alpha *= (float) opacity;
  return colour;
}
