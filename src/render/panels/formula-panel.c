/* Equations are set as on a blackboard: what does not fit on a row goes on under the first equals sign. */
#include "explain/explanation.h"
#include "render/panels/text-panels.h"

#include <math.h>
#include <string.h>

#define LARGEST_TEXT 24
#define SHORT_BRACKET 42 /* characters */

/* Rather than set smaller than this, closing remarks are left out while more than two lines remain. */
#define COMFORTABLE_TEXT 14

/* A strip that is this many times as wide as it is tall may have two columns. */
#define STRIP_SHAPE 6
#define COLUMN_GAP 24.0

/* What the lines after the first give up, so that every result has room. */
typedef enum
{
  BREVITY_NONE,
  BREVITY_NO_SYMBOLS,
  BREVITY_RESULTS_ONLY,
} Brevity;

enum
{
  GROUP_RESULT = 1,
};

/* Sets text from the top left of `area`, or only measures it. */
typedef struct
{
  SceneBuilder *builder;
  Box area;
  gboolean draws;
  Brevity brevity;
  size_t column_break; /* the first line of a second column; 0 for none */
  double size;
  double leading; /* extra room under each row */
  double indent;  /* where further rows of this equation start */
  Point pen;      /* the left end and top of the next text */
  int n_rows;
  int n_torn;   /* terms that are split between two rows */
  int n_splits; /* of one side of an equation between two rows */
} Compositor;

static void
end_row (Compositor *self)
{
  self->pen = (Point){ self->indent, self->pen.y + self->size * TEXT_LINE + self->leading };
  self->n_rows++;
}

static gboolean
fits (const Compositor *self, double width)
{
  return self->pen.x + width <= self->area.width;
}

static void
put (Compositor *self, Label label)
{
  double height;

  label.align = ALIGN_LEFT;
  label.size = label.size > 0 ? label.size : self->size;
  label.max_width = fmax (self->area.width - self->pen.x, 1);
  height = fmax (label_measure (&label).height, self->size * TEXT_LINE);
  label.at = (Point){ self->area.x + self->pen.x, self->area.y + self->pen.y + height / 2 };
  if (self->draws && self->pen.y + height <= self->area.height + SPACE_TIGHT)
    scene_add_label (self->builder, &label);
  self->pen.x += label_measure (&label).width + self->size * 0.32;
  self->pen.y += height - self->size * TEXT_LINE;
}

static gboolean
is_in_short_bracket (const char *text, const char *space)
{
  const char *start = g_strrstr_len (text, space - text, "("), *end = start != NULL ? strchr (start, ')') : NULL;

  return end != NULL && end > space && g_utf8_pointer_to_offset (start, end) <= SHORT_BRACKET;
}

static gboolean
ends_term (const char *space)
{
  gunichar sign = g_utf8_get_char (space + 1);

  /* The space after the sign may be one that does not break. */
  return space[-1] == ';'
         || ((sign == '+' || sign == g_utf8_get_char ("−"))
             && g_unichar_isspace (g_utf8_get_char (g_utf8_next_char (space + 1))));
}

/* How good it is to end a row at @space: best between the terms of a list or a sum, however short that leaves
 * the row, and outside brackets. */
static double
break_worth (const char *text, const char *space)
{
  double worth = 0;

  if (space[-1] == ';')
    worth = 2.2;
  else if (ends_term (space))
    worth = 2;
  else if (g_str_has_prefix (space, " · ") || g_str_has_prefix (space, " / "))
    worth = 0.15;
  if (is_in_short_bracket (text, space))
    worth -= 2.2;
  for (const char *c = text; c < space; c++)
    worth += 0.3 * ((*c == ')') - (*c == '('));
  return worth;
}

/* The length of the start of @text that goes on this row; all of it if no part fits. */
static size_t
fitting_length (const Compositor *self, const char *text)
{
  size_t length = strlen (text);
  double best = -INFINITY;

  if (fits (self, text_width (text, self->size, FALSE)))
    return length;
  for (const char *space = strchr (text + 1, ' '); space != NULL; space = strchr (space + 1, ' '))
    {
      g_autofree char *start = g_strndup (text, space - text);
      double width = text_width (start, TEXT_SMALL, FALSE) * self->size / TEXT_SMALL + 1;
      double worth = width / self->area.width + break_worth (text, space);

      if (!fits (self, width))
        break;
      if (space - text > 1 && worth > best)
        {
          best = worth;
          length = space - text;
        }
    }
  return length;
}

/* One side of the equation, with its equals sign. Only the first may start on a row where it cannot end. */
static void
put_side (Compositor *self, const char *side, gboolean is_first, gboolean has_sign)
{
  g_autofree char *whole = g_strconcat (has_sign ? "= " : "", side, NULL);

  if (!is_first && !fits (self, text_width (whole, self->size, FALSE)))
    end_row (self);
  for (const char *rest = whole; *rest != '\0';)
    {
      size_t length = fitting_length (self, rest);
      g_autofree char *piece = g_strndup (rest, length);

      put (self, (Label){ .text = piece });
      self->n_torn += rest[length] == ' ' && !ends_term (rest + length);
      rest += length + (rest[length] == ' ');
      if (*rest != '\0')
        {
          end_row (self);
          self->pen.x += self->size;
          self->n_splits++;
        }
    }
}

/* For text that wraps by itself: no row starts with a number, an equals sign or an ellipsis. */
static char *
bind_numbers (const char *text)
{
  GString *bound = g_string_new (NULL);

  for (const char *c = text; *c != '\0'; c++)
    if (*c == ' '
        && (g_ascii_isdigit (c[1]) || c[1] == '=' || g_str_has_prefix (c, " …") || (c > text && c[-1] == '=')))
      g_string_append (bound, "\u00a0");
    else
      g_string_append_c (bound, *c);
  return g_string_free (bound, FALSE);
}

static void
put_result (Compositor *self, const FormulaLine *line, gboolean has_sign, size_t index)
{
  const Theme *theme = self->builder->theme;
  QuantityKind kind = line->shows.kind;
  g_autofree char *result = bind_numbers (line->result);

  if (self->pen.x > self->indent && !fits (self, text_width (line->result, self->size, TRUE) + self->size * 1.2))
    end_row (self);
  if (has_sign)
    put (self, (Label){ .text = "=" });
  put (self, (Label){ .id = item_id (GROUP_RESULT, 0, 0, (gint64) index),
                      .text = result,
                      .bold = TRUE,
                      .shows = line->shows,
                      .colour = kind >= QUANTITY_WEIGHT  ? theme->good
                                : kind >= QUANTITY_ERROR ? theme->delta
                                                         : theme->ink,
                      .plate = g_str_equal (result, "?") ? theme->highlight : (Colour){ 0 },
                      .max_lines = 3 });
}

static void
put_remark (Compositor *self, const char *text)
{
  g_autofree char *bound = bind_numbers (text);
  Label remark = { .text = bound, .colour = self->builder->theme->muted };

  remark.size = fmax (round (self->size * 0.8), fmin (self->size, TEXT_NORMAL));
  remark.max_lines = 8;
  if (self->pen.x > 0)
    {
      self->pen.x += self->size * 0.5;
      if (!fits (self, text_width (remark.text, remark.size, remark.bold)))
        {
          self->indent = 0;
          end_row (self);
        }
    }
  put (self, remark);
}

static void
put_line (Compositor *self, const FormulaLine *line, size_t index)
{
  const char *sides[] = { line->symbols, line->numbers };
  gboolean is_first = TRUE;

  if (index > 0 && line->name != NULL && line->result != NULL && self->brevity > BREVITY_NONE)
    {
      sides[0] = NULL;
      sides[1] = self->brevity == BREVITY_NO_SYMBOLS ? line->numbers : NULL;
    }
  if (line->name != NULL)
    put (self, (Label){ .text = line->name });
  self->indent = self->pen.x <= self->area.width / 4 ? self->pen.x : self->size;
  if (self->pen.x > self->area.width * 0.6)
    end_row (self);
  for (size_t i = 0; i < G_N_ELEMENTS (sides); i++)
    if (sides[i] != NULL)
      {
        put_side (self, sides[i], is_first, !is_first || line->name != NULL);
        is_first = FALSE;
      }
  if (line->result != NULL)
    put_result (self, line, !is_first || line->name != NULL, index);
  if (line->remark != NULL)
    put_remark (self, line->remark);
  self->indent = 0;
  end_row (self);
  self->pen.y += self->size * 0.2;
}

static Compositor
compose (Compositor start, const Formula *formula, size_t n_lines)
{
  double top = start.pen.y, first_column = 0;

  if (start.column_break > 0)
    start.area.width = (start.area.width - COLUMN_GAP) / 2;
  for (size_t i = 0; i < n_lines; i++)
    {
      if (i > 0 && i == start.column_break)
        {
          first_column = start.pen.y;
          start.area.x += start.area.width + COLUMN_GAP;
          start.pen.y = top;
        }
      put_line (&start, &g_array_index (formula->lines, FormulaLine, i), i);
    }
  start.pen.y = fmax (start.pen.y, first_column);
  return start;
}

static gboolean
all_fits (Compositor start, const Formula *formula, size_t n_lines, int size)
{
  start.size = size;
  return compose (start, formula, n_lines).pen.y - size * 0.2 <= start.area.height;
}

/* Large type may shrink a little, if that keeps an equation, or a side of it, on one row. */
static int
size_with_fewest_rows (Compositor start, const Formula *formula, size_t n_lines, int largest)
{
  int best = largest, fewest = G_MAXINT;

  for (int size = largest; size == largest || size >= MAX (largest - 3, (int) TEXT_LARGE); size--)
    {
      Compositor measured;

      start.size = size;
      measured = compose (start, formula, n_lines);
      if (measured.n_rows + measured.n_splits < fewest && (size == largest || measured.n_torn == 0))
        {
          fewest = measured.n_rows + measured.n_splits;
          best = size;
        }
    }
  return best;
}

/* Any type shrinks, as far as it may, if that keeps every product in one piece. */
static int
size_with_whole_terms (Compositor start, const Formula *formula, size_t n_lines, int largest)
{
  for (int size = largest; size >= (int) TEXT_SMALL; size--)
    {
      start.size = size;
      if (compose (start, formula, n_lines).n_torn == 0)
        return size;
    }
  return largest;
}

static int
largest_size (Compositor start, const Formula *formula, size_t n_lines)
{
  int small = (int) TEXT_SMALL - 1, large = LARGEST_TEXT;

  while (small < large)
    {
      int middle = (small + large + 1) / 2;

      if (all_fits (start, formula, n_lines, middle))
        small = middle;
      else
        large = middle - 1;
    }
  return small;
}

/* A second column is worth having only where one would need small type. */
static size_t
find_column_break (Compositor start, const Formula *formula)
{
  size_t n_lines = formula->lines->len, best = 0;
  int best_size;

  if (start.area.width < STRIP_SHAPE * start.area.height || all_fits (start, formula, n_lines, (int) TEXT_LARGE))
    return 0;
  best_size = largest_size (start, formula, n_lines) + 1;
  for (start.column_break = (n_lines + 1) / 2; start.column_break >= MAX (n_lines / 2, 1); start.column_break--)
    {
      int size = largest_size (start, formula, n_lines);

      if (size > best_size)
        {
          best_size = size;
          best = start.column_break;
        }
    }
  return best;
}

/* Remarks give way first, then the working of later lines, and only then their results. Returns how many lines fit. */
static size_t
make_room (Compositor *start, const Formula *formula)
{
  size_t n_lines = formula->lines->len;

  while (n_lines > 2 && g_array_index (formula->lines, FormulaLine, n_lines - 1).result == NULL
         && !all_fits (*start, formula, n_lines, COMFORTABLE_TEXT))
    n_lines--;
  for (; n_lines > 1; n_lines--)
    for (start->brevity = BREVITY_NONE; start->brevity <= BREVITY_RESULTS_ONLY; start->brevity++)
      if (all_fits (*start, formula, n_lines, (int) TEXT_SMALL))
        return n_lines;
  return n_lines;
}

static void
add_formula (SceneBuilder *builder, Box area, const Formula *formula)
{
  Compositor start = { builder, area }, measured;
  size_t n_lines;
  int small;

  start.column_break = find_column_break (start, formula);
  n_lines = make_room (&start, formula);
  small = (int) fmax (largest_size (start, formula, n_lines), TEXT_SMALL);
  start.size = size_with_fewest_rows (start, formula, n_lines, size_with_whole_terms (start, formula, n_lines, small));
  measured = compose (start, formula, n_lines);
  start.leading = CLAMP ((area.height - measured.pen.y) / MAX (measured.n_rows, 1), 0, start.size * 0.45);
  start.pen.y = start.leading / 2;
  start.draws = TRUE;
  compose (start, formula, n_lines);
}

void
build_formula (SceneBuilder *builder)
{
  g_autoptr (Explanation) explanation = scene_explain (builder);
  g_autofree char *spoken = formula_to_text (explanation->formula);

  scene_set_title (builder, "%s", explanation->formula->title);
  scene_describe (builder, "%s", spoken);
  add_formula (builder, builder->area, explanation->formula);
}
