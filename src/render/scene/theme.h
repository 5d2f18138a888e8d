/* The colours of every picture. None carries a meaning alone: each goes with a shape, a dash or a word. */
#pragma once

#include <glib.h>

/* All zeros is no colour at all. */
typedef struct
{
  float red, green, blue, alpha;
} Colour;

#define THEME_N_CLASSES 10

typedef struct
{
  const char *name;  /* for --theme */
  Colour window;     /* between the panels of a slide */
  Colour paper;      /* a panel's background */
  Colour ink, muted; /* text: what matters now, and the rest */
  Colour ghost;      /* outlines of what is gone or idle; too faint for text */
  Colour grid;
  Colour positive, negative; /* blue and orange, strong enough for text, as are the next three */
  Colour delta;              /* errors on their way back */
  Colour good, bad;          /* survives, dies */
  Colour highlight;          /* behind what the step is about */
  Colour classes[THEME_N_CLASSES];
  double line_scale; /* applied to every line as it is drawn */
} Theme;

extern const Theme theme_light, theme_dark, theme_contrast, theme_contrast_dark;

const Theme *theme_for (gboolean dark, gboolean high_contrast);

/* "light", "dark", "contrast" or "contrast-dark"; else NULL. */
const Theme *theme_find (const char *name);

/* From `negative` at −1 through `paper` to `positive` at 1. NaN gives `paper`. */
Colour theme_signed (const Theme *self, double value);

/* Two classes are `negative` and `positive`, as their targets are. */
Colour theme_class (const Theme *self, size_t class_index, size_t n_classes);

/* @from at 0, @to at 1. */
Colour colour_mix (Colour from, Colour to, double share);
Colour colour_faded (Colour colour, double opacity);

/* Opaque, as a Cairo image holds it. */
static inline guint32
colour_to_pixel (Colour colour)
{
  return 0xff000000 | (guint32) (colour.red * 255 + 0.5f) << 16 | (guint32) (colour.green * 255 + 0.5f) << 8
         | (guint32) (colour.blue * 255 + 0.5f);
}
