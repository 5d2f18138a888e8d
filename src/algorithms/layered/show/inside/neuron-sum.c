/* A neuron's inputs with their weights, and the products laid end to end. */
#include "algorithms/layered/show/inside/inside.h"
#include "render/scene/handle.h"

#include <math.h>

#define MOST_TERMS 10
#define OTHER_INPUTS (-2)
#define KNOB_SIZE 12.0

/* In a narrower column, bars are thin and have their numbers above them. */
#define WIDTH_FOR_THICK_BARS 125.0
#define THIN_BAR 8.0

/* Under this there is no room for the numbers at a slider's ends. */
#define PITCH_FOR_SCALE 52.0

enum
{
  ITEM_SIGNAL,
  ITEM_FILL,
  ITEM_KNOB,
  ITEM_BAR,
  ITEM_JOIN,
  ITEM_PRODUCT,
};

typedef struct
{
  int input; /* or EDIT_BIAS, or OTHER_INPUTS */
  double signal, weight, product;
} Term;

typedef struct
{
  const Inside *inside;
  SceneBuilder *builder;
  const Theme *theme;
  Term terms[MOST_TERMS];
  size_t count, n_others;
  double pitch;
  double reach; /* of the sliders */
} Sum;

static Term
make_term (const Inside *inside, int input)
{
  Term term = { input, passage_input (&inside->passage, inside->subject.layer, input),
                network_weight (inside->passage.network, inside->subject.layer, inside->subject.unit, input) };

  term.product = isnan (inside->net) ? NAN : term.signal * term.weight;
  return term;
}

/* How much an input adds or takes away. The selected one always counts most. */
static double
importance (const Inside *inside, int input)
{
  Selection subject = inside->subject;
  double signal = isnan (inside->net) ? 1 : passage_input (&inside->passage, subject.layer, input);

  if (subject.kind == SELECTED_EDGE && subject.input == input)
    return INFINITY;
  return fabs (signal) * (fabs (network_weight (inside->steady, subject.layer, subject.unit, input)) + 1e-9);
}

/* Every input if there is room; else those that count most, and the others as one. */
static void
choose_terms (Sum *self, size_t room)
{
  const Inside *inside = self->inside;
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (int));
  Term rest = { OTHER_INPUTS };

  for (int input = 0; input < (int) inside->layer->n_inputs; input++)
    if (is_wired (inside->passage.network, inside->subject.layer, inside->subject.unit, input))
      g_array_append_val (others, input);
  for (size_t left = others->len < room ? others->len : room - 2; left > 0; left--)
    {
      const int *inputs = &g_array_index (others, int, 0);
      size_t best = 0, place = self->count++;

      for (size_t i = 1; i < others->len; i++)
        best = importance (inside, inputs[i]) > importance (inside, inputs[best]) ? i : best;
      for (; place > 0 && self->terms[place - 1].input > inputs[best]; place--)
        self->terms[place] = self->terms[place - 1];
      self->terms[place] = make_term (inside, inputs[best]);
      g_array_remove_index (others, best);
    }
  self->n_others = others->len;
  for (guint i = 0; i < others->len; i++)
    rest.product += make_term (inside, g_array_index (others, int, i)).product;
  if (self->n_others > 0)
    self->terms[self->count++] = rest;
  self->terms[self->count++] = make_term (inside, EDIT_BIAS);
}

/* 3, 5, 10, 30…, with room to pull the largest weight further. */
static double
find_reach (const Sum *self)
{
  Selection subject = self->inside->subject;
  double largest = 1, power;

  for (const Term *term = self->terms; term < self->terms + self->count; term++)
    if (term->input != OTHER_INPUTS)
      largest =
          fmax (largest, 1.25 * fabs (network_weight (self->inside->steady, subject.layer, subject.unit, term->input)));
  power = pow (10, floor (log10 (largest)));
  return power * (largest <= 3 * power ? 3 : largest <= 5 * power ? 5 : 10);
}

static ItemId
term_id (const Term *term, int item)
{
  return item_id (GROUP_TERM, 0, term->input, item);
}

static Colour
sign_colour (const Theme *theme, double value)
{
  return value < 0 ? theme->negative : theme->positive;
}

typedef struct
{
  Edit edit;
  Axis range;
  double width;
} Slider;

static void
drag_slider (const void *data, Point from, Point to, GArray *edits)
{
  const Slider *slider = data;
  Edit edit = slider->edit;

  edit.value += (to.x - from.x) / slider->width * (slider->range.high - slider->range.low);
  edit.value = axis_snap (&slider->range, CLAMP (edit.value, slider->range.low, slider->range.high));
  g_array_append_val (edits, edit);
}

static void
add_slider (const Sum *self, const Term *term, const char *name, Box track)
{
  SceneBuilder *builder = self->builder;
  Selection subject = self->inside->subject;
  Point zero = box_centre (track), knob = { zero.x + term->weight / self->reach * track.width / 2, zero.y };
  Colour colour = sign_colour (self->theme, term->weight);
  Slider slider = { { EDIT_WEIGHT, subject.layer, subject.unit, term->input, term->weight },
                    { NULL, -self->reach, self->reach },
                    track.width };
  gboolean is_selected = subject.kind == SELECTED_EDGE && subject.input == term->input;

  put_line (builder, 0, (Point){ track.x, zero.y }, (Point){ box_right (track), zero.y }, self->theme->grid, 4, FALSE);
  put_line (builder, 0, (Point){ zero.x, zero.y - 4 }, (Point){ zero.x, zero.y + 4 }, self->theme->muted, STROKE_FRAME,
            FALSE);
  put_line (builder, term_id (term, ITEM_FILL), zero, knob, colour, 4, FALSE);
  scene_add_node (builder, &(Node){ .id = term_id (term, ITEM_KNOB),
                                    .box = box_around (knob, KNOB_SIZE, KNOB_SIZE),
                                    .fill = self->theme->paper,
                                    .stroke = colour,
                                    .line_width = STROKE_GUIDE,
                                    .halo = is_selected ? self->theme->highlight : (Colour){ 0 } });
  for (int side = -1; side <= 1 && self->pitch >= PITCH_FOR_SCALE; side++)
    put_fitted (builder,
                (Label){ .text = signed_figure (builder, side, symbol_for_number (side * self->reach, 2)),
                         .at = { zero.x + side * track.width / 2, zero.y + 18 },
                         .align = side < 0   ? ALIGN_LEFT
                                  : side > 0 ? ALIGN_RIGHT
                                             : ALIGN_CENTRE,
                         .size = TEXT_SMALL,
                         .colour = self->theme->muted },
                track.width / 2);
  scene_add_handle (
      builder, &(Handle){ .id = term_id (term, ITEM_KNOB),
                          .name = name,
                          .at = knob,
                          .radius = KNOB_SIZE / 2,
                          .key_step = { track.width / (2 * self->reach) * pow (10, floor (log10 (self->reach / 20))) },
                          .drag = drag_slider,
                          .data = &slider,
                          .data_size = sizeof slider });
}

static void
put_sign (const Sum *self, const char *sign, Box cell)
{
  put_fitted (self->builder,
              (Label){ .text = sign, .at = box_centre (cell), .size = TEXT_LARGE, .colour = self->theme->muted },
              cell.width);
}

/* Its name and value, and the signs on both sides of the slider. */
static void
add_input (const Sum *self, const Term *term, const char *name, Box *row)
{
  SceneBuilder *builder = self->builder;
  Box words = box_cut_left (row, 30), cell = box_cut_left (row, 48);
  gboolean is_bias = term->input == EDIT_BIAS;

  put_fitted (
      builder,
      (Label){ .text = name, .at = { box_right (words) - SPACE_HAIR, box_centre (words).y }, .align = ALIGN_RIGHT },
      words.width + SPACE_USUAL);
  scene_add_node (builder, &(Node){ .id = term_id (term, ITEM_SIGNAL),
                                    .box = box_around (box_centre (cell), 45, fmin (45, self->pitch - SPACE_TIGHT)),
                                    .fill = theme_signed (self->theme, is_bias ? 0 : 0.3 * CLAMP (term->signal, -1, 1)),
                                    .stroke = is_bias ? self->theme->ghost : self->theme->ink });
  put_fitted (builder,
              (Label){ .text = figure_or_question (builder, term->signal, signal_text (term->signal)),
                       .at = box_centre (cell),
                       .bold = TRUE },
              cell.width - SPACE_SNUG);
  put_sign (self, "×", box_cut_left (row, 22));
  put_sign (self, "=", box_cut_right (row, 22));
}

static void
add_weighing (const Sum *self, const Term *term, Box row)
{
  SceneBuilder *builder = self->builder;
  const Inside *inside = self->inside;
  const Network *network = inside->passage.network;
  Selection subject = inside->subject;
  Quantity weight = layered_quantity (network, inside->old != network ? QUANTITY_NEW_WEIGHT : QUANTITY_WEIGHT,
                                      subject.layer, subject.unit, term->input, term->weight);
  Symbol name = symbol_for_weight (network, subject.layer, subject.unit, term->input);
  const char *value = signed_figure (builder, term->weight, weight_text (term->weight));
  const char *tip = scene_printf (builder, "%s = %s", name.text, value), *text = tip;
  double track_y = box_centre (row).y + (self->pitch >= PITCH_FOR_SCALE ? 0 : 7.5);

  if (inside->is_roomy)
    add_input (self, term,
               term->input == EDIT_BIAS ? _ ("bias") : symbol_for_unit (network, subject.layer - 1, term->input).text,
               &row);
  else if (term->input != EDIT_BIAS)
    {
      const char *product =
          scene_printf (builder, "%s × %s", figure_or_question (builder, term->signal, signal_text (term->signal)),
                        weight_text (term->weight).text);

      text = scene_printf (builder, "%s: %s", symbol_for_unit (network, subject.layer - 1, term->input).text, product);
      text = text_width (text, TEXT_SMALL, TRUE) > row.width ? product : text;
    }
  put_fitted (builder,
              (Label){ .text = text,
                       .at = { box_centre (row).x, inside->layer->is_fixed ? box_centre (row).y
                                                                           : track_y
                                                                                 - (self->pitch >= PITCH_FOR_SCALE ? 19
                                                                                    : self->pitch >= 34            ? 16
                                                                                                        : 13.5) },
                       .size = self->pitch >= 34 ? TEXT_NORMAL : TEXT_SMALL,
                       .bold = TRUE,
                       .colour = sign_colour (self->theme, term->weight),
                       .shows = builder->snapshot->is_question ? (Quantity){ 0 } : weight },
              row.width);
  scene_add_target (builder, row,
                    (Hit){ HIT_SELECTION, { SELECTED_EDGE, subject.layer, subject.unit, term->input }, .tip = tip });
  if (!inside->layer->is_fixed)
    add_slider (self, term, tip,
                (Box){ row.x + SPACE_USUAL, track_y - KNOB_SIZE / 2, row.width - 2 * SPACE_USUAL, KNOB_SIZE });
}

/* In the bar if it fits, else on the side that has more room. */
static void
label_bar (const Sum *self, Label label, Box bar, Box row, Colour inside)
{
  double left = bar.x - row.x, right = box_right (row) - box_right (bar);
  double width = text_width (label.text, TEXT_NORMAL, TRUE) + SPACE_ROOMY;

  label.bold = TRUE;
  label.at = box_centre (bar);
  if (row.width < WIDTH_FOR_THICK_BARS)
    {
      label.at = (Point){ box_centre (row).x, bar.y - SMALL_LINE / 2 - 1 };
      label.size = TEXT_SMALL;
      label.plate = self->theme->paper;
    }
  else if (width <= bar.width)
    label.colour = inside;
  else if (width <= fmax (left, right))
    label.at.x += (right >= left ? 1 : -1) * (bar.width + width) / 2;
  else
    {
      label.at = box_centre (row);
      label.plate = colour_faded (self->theme->paper, PLATE_OPACITY);
    }
  put_fitted (self->builder, label, row.width);
}

static Box
bar_between (const Sum *self, double from, double to, Box row)
{
  if (row.width < WIDTH_FOR_THICK_BARS)
    return box_around ((Point){ (from + to) / 2, box_centre (row).y + 7.5 }, fmax (fabs (to - from), 1), THIN_BAR);
  return box_around ((Point){ (from + to) / 2, box_centre (row).y }, fmax (fabs (to - from), 1),
                     fmin (self->pitch - SPACE_USUAL, 28));
}

/* A bar that points from @from to @to. What takes away is dashed and pale. */
static void
add_product (const Sum *self, const Term *term, double from, double to, Box row)
{
  const Theme *theme = self->theme;
  Box bar = bar_between (self, from, to, row);
  double neck = to - copysign (fmin (SPACE_USUAL, fabs (to - from)), to - from), middle = box_centre (bar).y;
  Point outline[] = {
    { from, bar.y }, { neck, bar.y }, { to, middle }, { neck, box_bottom (bar) }, { from, box_bottom (bar) },
    { from, bar.y }
  };
  Colour colour = sign_colour (theme, term->product);
  gboolean takes = term->product < 0;

  if (!isnan (term->product))
    {
      scene_add_path (self->builder, &(Path){ .id = term_id (term, ITEM_BAR),
                                              .points = outline,
                                              .n_points = G_N_ELEMENTS (outline),
                                              .stroke = colour,
                                              .fill = colour_mix (colour, theme->paper, takes ? 0.85 : 0),
                                              .dashed = takes });
      put_line (self->builder, term_id (term, ITEM_JOIN), (Point){ to, middle }, (Point){ to, middle + self->pitch },
                theme->muted, STROKE_FRAME, TRUE);
    }
  label_bar (self,
             (Label){ .id = term_id (term, ITEM_PRODUCT),
                      .text = signed_figure (self->builder, term->product, weight_text (term->product)),
                      .colour = colour },
             bar, row, takes ? colour : theme->paper);
}

static void
add_total (const Sum *self, double zero, double end, Box words, Box row)
{
  const Inside *inside = self->inside;
  Quantity net = layered_quantity (inside->passage.network, QUANTITY_NET, inside->subject.layer, inside->subject.unit,
                                   0, inside->net);
  Box bar = bar_between (self, zero, end, row);

  put_line (self->builder, 0, (Point){ words.x, row.y + 1 }, (Point){ box_right (row), row.y + 1 }, self->theme->grid,
            STROKE_FRAME, FALSE);
  put_fitted (self->builder,
              (Label){ .text = scene_printf (self->builder, "Σ = %s =", net.name.text),
                       .at = { box_right (words) - SPACE_TIGHT, box_centre (words).y },
                       .align = ALIGN_RIGHT,
                       .size = inside->is_roomy ? TEXT_LARGE : TEXT_NORMAL,
                       .bold = TRUE },
              words.width);
  if (!isnan (inside->net))
    scene_add_node (self->builder, &(Node){ .id = item_id (GROUP_TERM, 1, 0, ITEM_BAR),
                                            .shape = SHAPE_BOX,
                                            .box = bar,
                                            .fill = self->theme->ink });
  label_bar (self,
             (Label){ .text = signed_figure (self->builder, inside->net, weight_text (inside->net)),
                      .shows = inside->old == inside->passage.network ? net : (Quantity){ 0 } },
             bar, row, self->theme->paper);
}

Point
inside_add_sum (const Inside *inside, Box weights, Box bars)
{
  Sum self = { inside, inside->passage.builder, inside->passage.theme };
  double least_pitch = inside->is_roomy ? TERM_PITCH + SPACE_USUAL : TERM_PITCH, total = 0;
  Axes axes = { { bars.x + SPACE_HAIR, bars.y, bars.width - SPACE_USUAL, bars.height }, { 0 }, { .high = 1 } };

  choose_terms (&self, (size_t) CLAMP (weights.height / least_pitch - 1, 3, MOST_TERMS));
  self.pitch = fmin (weights.height / (double) (self.count + 1), 90);
  self.reach = find_reach (&self);
  for (size_t i = 0; i < self.count; i++)
    axis_include (&axes.x, total += self.terms[i].product);
  axes.x.high = fmax (axes.x.high, axes.x.low + 0.5);

  double zero = axes_place (&axes, 0, 0).x, end = zero;

  put_line (self.builder, 0, (Point){ zero, bars.y }, (Point){ zero, bars.y + self.pitch * (double) (self.count + 1) },
            self.theme->ghost, STROKE_FRAME, FALSE);
  total = 0;
  for (const Term *term = self.terms; term < self.terms + self.count; term++)
    {
      Box row = box_cut_top (&weights, self.pitch);
      double from = end;

      if (term->input != OTHER_INPUTS)
        add_weighing (&self, term, row);
      else
        put_fitted (self.builder,
                    (Label){ .text = scene_printf (self.builder,
                                                   ngettext ("%zu other input", "%zu other inputs", self.n_others),
                                                   self.n_others),
                             .at = box_centre (row),
                             .colour = self.theme->muted },
                    row.width);
      total += term->product;
      end = isfinite (total) ? axes_place (&axes, total, 0).x : zero;
      add_product (&self, term, from, end, box_cut_top (&bars, self.pitch));
    }
  weights.height = bars.height = self.pitch;
  add_total (&self, zero, end, weights, bars);
  return (Point){ box_right (bars), box_centre (bars).y };
}
