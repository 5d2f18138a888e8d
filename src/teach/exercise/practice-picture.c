/* The slots of a step's picture, and the picture as a table. practice-network.c draws it as a network. */
#include "render/scene/scene-content.h"
#include "teach/exercise/practice-parts.h"

#define MOST_CELLS 24 /* rows, or columns */
#define NARROW_CELL 30.0

static gboolean
is_asked_here (const Practice *practice, const Term *term)
{
  return term->number >= 0 && term->step == practice_question (practice)->step;
}

static char *
write_value (const Practice *practice, int index)
{
  const Term *term = problem_term (practice->problem, index);
  double value = practice_value (practice, index);

  return isnan (value) ? g_strdup ("?") : term_show_value (term, value);
}

double
slot_width (const Chalkboard *self, int term)
{
  g_autofree char *text = write_value (self->practice, term);

  if (is_asked_here (self->practice, problem_term (self->practice->problem, term)))
    return SLOT_WIDTH;
  return MIN (text_width (text, TEXT_NORMAL, TRUE) + SPACE_USUAL, SLOT_WIDTH);
}

gboolean
is_pointed_at (const Practice *practice, int term)
{
  const char *formula = practice_question (practice)->formula;

  if (practice->verdict.blamed != NO_TERM)
    return term == practice->verdict.blamed;
  for (int operand; practice->is_hinted && (operand = formula_next_term (&formula)) != NO_TERM;)
    if (operand == term)
      return TRUE;
  return FALSE;
}

static void
draw_value (const Chalkboard *self, const char *text, Box box, Colour colour, gboolean is_ticked)
{
  Box tick = box_cut_right (&box, is_ticked ? TEXT_NORMAL : 0);

  scene_add_label (self->builder, &(Label){ .text = text,
                                            .at = box_centre (box),
                                            .bold = TRUE,
                                            .colour = colour,
                                            .size = text_size_to_fit (text, TEXT_NORMAL, TRUE, box.width),
                                            .max_width = box.width + SPACE_TIGHT });
  if (is_ticked)
    scene_add_label (self->builder,
                     &(Label){ .text = "✓", .at = box_centre (tick), .colour = self->builder->theme->good });
}

void
draw_slot (const Chalkboard *self, int index, Box box, Colour colour)
{
  const Practice *practice = self->practice;
  const Theme *theme = self->builder->theme;
  const Term *term = problem_term (practice->problem, index);
  gboolean is_asked = is_asked_here (practice, term), is_known = !isnan (practice_value (practice, index));
  gboolean is_current = term->number == (int) practice->current;
  g_autofree char *text = write_value (practice, index);
  Node plate = {
    .shape = SHAPE_BOX, .box = box, .corner = CORNER_PLATE, .depth = DEPTH_FRONT, .line_width = STROKE_FRAME
  };

  if (is_current || is_pointed_at (practice, index))
    plate.fill = theme->highlight;
  else if (is_asked && (!is_known || practice->is_homework))
    {
      plate.fill = colour_mix (theme->paper, theme->grid, 0.5);
      plate.stroke = theme->ghost;
      plate.dashed = !is_known;
    }
  if (is_current && practice_is_asking (practice))
    plate.box = box_inset (box, -STROKE_FOCUS);
  scene_add_node (self->builder, &plate);
  draw_value (self, text, box, is_known ? colour : theme->muted,
              is_asked && practice->standings[term->number] == STANDING_RIGHT);
  if (is_asked)
    g_array_append_vals (self->blanks, &(Blank){ box, term->number, -1 }, 1);
}

/* The current question if it is a choice, else the step's latest choice before it; NULL if there is none. */
static const Term *
find_choice (const Practice *practice)
{
  for (int i = (int) practice->current; i >= 0 && is_asked_here (practice, problem_question (practice->problem, i));
       i--)
    if (problem_question (practice->problem, i)->n_options > 0)
      return problem_question (practice->problem, i);
  return NULL;
}

gboolean
offer_option (const Chalkboard *self, const char *name, Node *node)
{
  const Theme *theme = self->builder->theme;
  const Term *choice = find_choice (self->practice);

  for (guint i = 0; choice != NULL && i < choice->n_options; i++)
    if (g_str_equal (choice->options[i], name))
      {
        gboolean is_chosen = practice_chosen (self->practice, choice->number) >> i & 1;
        gboolean is_offered = choice->number == (int) self->practice->current && practice_is_asking (self->practice);

        if (is_chosen)
          node->fill = node->halo = theme->highlight;
        node->stroke = is_offered && !is_chosen ? theme->positive : theme->ink;
        node->line_width = is_offered || is_chosen ? STROKE_FOCUS : 0;
        node->dashed = is_offered && !is_chosen;
        if (is_offered)
          g_array_append_vals (self->blanks, &(Blank){ node->box, choice->number, (int) i }, 1);
        return is_offered || is_chosen;
      }
  return FALSE;
}

/* Where each column and row begins; the last of each is the table's size. */
typedef struct
{
  double x[MOST_CELLS + 1], y[MOST_CELLS + 1];
} TableRules;

static TableRules
rule_table (const Chalkboard *self)
{
  TableRules rules = { 0 };
  int last_row = 0;
  guint32 with_givens = 0, with_questions = 0;

  for (guint i = 0; i < self->placings->len; i++)
    {
      const Placing *cell = &g_array_index (self->placings, Placing, i);
      double width = cell->term != NO_TERM ? slot_width (self, cell->term)
                                           : text_width (cell->text, TEXT_NORMAL, TRUE) + SPACE_ROOMY;

      g_assert (MAX (cell->row, cell->column) < MOST_CELLS);
      rules.x[cell->column + 1] = fmax (rules.x[cell->column + 1], fmax (width, NARROW_CELL) + SPACE_USUAL);
      rules.y[cell->row + 1] = LINE_PITCH + SPACE_HAIR;
      last_row = MAX (last_row, cell->row);
      if (cell->term == NO_TERM)
        continue;
      if (is_asked_here (self->practice, problem_term (self->practice->problem, cell->term)))
        with_questions |= 1U << cell->column;
      else
        with_givens |= 1U << cell->column;
    }

  /* Givens above questions would come out ragged. */
  for (int i = 0; i < MOST_CELLS && (with_givens & with_questions) != 0; i++)
    if ((with_givens | with_questions) >> i & 1)
      rules.x[i + 1] = fmax (rules.x[i + 1], SLOT_WIDTH + SPACE_USUAL);
  for (int i = 0; i < MOST_CELLS; i++)
    {
      rules.x[i + 1] += rules.x[i];
      rules.y[i + 1] = rules.y[i] + fmax (rules.y[i + 1], i < last_row ? SPACE_WIDE : 0);
    }
  return rules;
}

static void
draw_cell (const Chalkboard *self, const Placing *cell, Box box)
{
  const Theme *theme = self->builder->theme;
  Node tile = { .shape = SHAPE_BOX, .box = box, .corner = CORNER_PLATE, .line_width = STROKE_FRAME };

  if (cell->term == NO_TERM)
    {
      gboolean is_offered = offer_option (self, cell->text, &tile);

      if (is_offered)
        scene_add_node (self->builder, &tile);
      scene_add_label (self->builder, &(Label){ .text = cell->text,
                                                .at = box_centre (box),
                                                .bold = is_offered,
                                                .colour = is_offered ? theme->ink : theme->muted });
      return;
    }

  const Term *term = problem_term (self->practice->problem, cell->term);
  gboolean is_lit = term->quantity.layer < 0 && practice_value (self->practice, cell->term) > 0;

  tile.stroke = term->quantity.layer < 0 ? theme->ghost : theme->grid;
  tile.fill = theme_signed (theme, is_lit ? 0.4 : 0);
  scene_add_node (self->builder, &tile);
  draw_slot (self, cell->term, term->quantity.layer < 0 ? box_inset (box, SPACE_HAIR + 1) : box, theme->ink);
}

static void
draw_table (const Chalkboard *self)
{
  TableRules rules = rule_table (self);
  Box table = box_around (box_centre (self->builder->area), rules.x[MOST_CELLS], rules.y[MOST_CELLS]);

  for (guint i = 0; i < self->placings->len; i++)
    {
      const Placing *cell = &g_array_index (self->placings, Placing, i);
      const double *x = rules.x + cell->column, *y = rules.y + cell->row;

      draw_cell (self, cell,
                 box_inset ((Box){ table.x + x[0], table.y + y[0], x[1] - x[0], y[1] - y[0] }, SPACE_HAIR + 1));
    }
}

static gboolean
is_network (const Chalkboard *self)
{
  return g_array_index (self->placings, Placing, 0).place.kind != QUANTITY_NONE;
}

static Point
measure (const Chalkboard *self)
{
  if (is_network (self))
    return practice_network_measure (self);

  TableRules rules = rule_table (self);
  return (Point){ rules.x[MOST_CELLS], rules.y[MOST_CELLS] };
}

static const ProblemStep *
current_step (const Practice *practice)
{
  return problem_step (practice->problem, practice_question (practice)->step);
}

void
practice_picture_measure (const Practice *practice, const View *view, double *width, double *height)
{
  Point size = measure (&(Chalkboard){ practice, current_step (practice)->placings });
  Box area = panel_area (1000, 1000);

  *width = (size.x * TEXT_SMALL / TEXT_NORMAL + 1000 - area.width) * view->text_scale;
  *height = (size.y * TEXT_SMALL / TEXT_NORMAL + 1000 - area.height) * view->text_scale;
}

/* Everything that can be read off the picture, for screen readers. */
static void
describe (const Chalkboard *self)
{
  g_autoptr (GString) text = g_string_new (self->practice->problem->constants);

  for (guint i = 0; i < self->placings->len; i++)
    {
      const Placing *placing = &g_array_index (self->placings, Placing, i);
      const Term *term = placing->term != NO_TERM ? problem_term (self->practice->problem, placing->term) : NULL;
      g_autofree char *value = term != NULL ? write_value (self->practice, placing->term) : NULL;

      if (term != NULL)
        g_string_append_printf (text, "; %s = %s",
                                is_asked_here (self->practice, term) ? term->title : term->quantity.name.text, value);
      else
        g_string_append_printf (text, "; %s", placing->text);
    }
  scene_describe (self->builder, "%s", text->str + strspn (text->str, "; "));
}

Scene *
practice_picture_build (const Practice *practice, const View *view, double width, double height, GArray *blanks)
{
  const Problem *problem = practice->problem;
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (Blank));
  Chalkboard self = { practice, current_step (practice)->placings, scene_builder_new (NULL, view, width, height, NULL),
                      found };
  Point size = measure (&self);
  double factor = fmin (fmin (self.builder->area.width / size.x, self.builder->area.height / size.y), MOST_MAGNIFIED);

  scene_magnify (self.builder, factor);
  scene_set_title (self.builder, "%s · %s%s%s", problem->algorithm, current_step (practice)->title,
                   *problem->constants != '\0' ? " · " : "", problem->constants);
  describe (&self);
  if (is_network (&self))
    practice_network_draw (&self);
  else
    draw_table (&self);
  for (guint i = 0; blanks != NULL && i < found->len; i++)
    {
      Blank blank = g_array_index (found, Blank, i);

      blank.box = box_scaled (blank.box, factor * view->text_scale);
      g_array_append_val (blanks, blank);
    }
  return scene_builder_finish (self.builder);
}
