/* The current question's formula in symbols, and under each symbol a box, which a hint fills with its number. */
#include "teach/exercise/practice-parts.h"

#define EMPTY_BOX 30.0

typedef struct
{
  const char *above, *below; /* no text below is an empty box */
  int term;                  /* NO_TERM for the signs between */
  double width;
} FormulaPiece;

static void
add_piece (GArray *pieces, const char *above, const char *below, int term)
{
  FormulaPiece piece = { above, below, term, text_width (above, TEXT_NORMAL, FALSE) };

  piece.width = fmax (piece.width, below != NULL ? text_width (below, TEXT_NORMAL, FALSE) : EMPTY_BOX);
  piece.width += term != NO_TERM ? SPACE_SNUG : 0;
  g_array_append_val (pieces, piece);
}

static const char *
write_operand (SceneBuilder *builder, const Practice *practice, int term)
{
  double value = practice_value (practice, term);
  g_autofree char *text = term_show_value (problem_term (practice->problem, term), value);

  return scene_printf (builder, value < 0 ? "(%s)" : "%s", text);
}

static void
cut_formula (SceneBuilder *builder, const Practice *practice, GArray *pieces)
{
  const Term *question = practice_question (practice);
  gboolean has_numbers = practice->is_hinted || !practice_is_asking (practice);

  add_piece (pieces, question->title, "", NO_TERM);
  add_piece (pieces, " = ", " = ", NO_TERM);
  for (const char *rest = question->formula; *rest != '\0';)
    {
      const char *signs = scene_printf (builder, "%.*s", (int) strcspn (rest, "{"), rest);
      int term = formula_next_term (&rest);

      add_piece (pieces, signs, signs, NO_TERM);
      if (term == NO_TERM)
        break;

      const char *power = g_str_has_prefix (rest, "²") ? "²" : "";
      rest += strlen (power);
      add_piece (
          pieces, scene_printf (builder, "%s%s", problem_term (practice->problem, term)->quantity.name.text, power),
          has_numbers ? scene_printf (builder, "%s%s", write_operand (builder, practice, term), power) : NULL, term);
    }
}

static void
draw_piece (SceneBuilder *builder, const Practice *practice, const FormulaPiece *piece, Point at)
{
  const Theme *theme = builder->theme;
  gboolean is_blamed = piece->term != NO_TERM && piece->term == practice->verdict.blamed;

  scene_add_label (builder, &(Label){ .text = piece->above, .at = at });
  if (practice->is_homework)
    return;
  at.y += LINE_PITCH;
  if (piece->below == NULL || is_blamed)
    scene_add_node (builder,
                    &(Node){ .shape = SHAPE_BOX,
                             .box = box_around (at, piece->width - SPACE_HAIR, SLOT_HEIGHT),
                             .corner = CORNER_PLATE,
                             .line_width = STROKE_FRAME,
                             .dashed = TRUE,
                             .fill = is_blamed ? theme->highlight : colour_mix (theme->paper, theme->grid, 0.5),
                             .stroke = theme->ghost });
  scene_add_label (builder, &(Label){ .text = piece->below, .at = at });
}

static void
draw_formula (SceneBuilder *builder, const Practice *practice)
{
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (FormulaPiece));
  g_autoptr (GString) above = g_string_new (NULL), below = g_string_new (NULL);
  double width = 0;

  cut_formula (builder, practice, pieces);
  for (guint i = 0; i < pieces->len; i++)
    width += g_array_index (pieces, FormulaPiece, i).width;
  scene_magnify (builder,
                 fmin (fmin (builder->area.width / width, builder->area.height / (2 * LINE_PITCH)), MOST_MAGNIFIED));

  Box room = builder->area;
  for (guint i = 0; i < pieces->len; i++)
    {
      const FormulaPiece *piece = &g_array_index (pieces, FormulaPiece, i);
      Point at = box_centre (box_cut_left (&room, piece->width));

      at.y -= practice->is_homework ? 0 : LINE_PITCH / 2;
      draw_piece (builder, practice, piece, at);
      g_string_append (above, piece->above);
      g_string_append (below, piece->below ?: "");
    }
  scene_describe (builder, "%s%s", above->str, practice->is_hinted ? below->str : "");
}

Scene *
practice_formula_build (const Practice *practice, const View *view, double width, double height)
{
  SceneBuilder *builder = scene_builder_new (NULL, view, width, height, NULL);
  const Term *question = practice_question (practice);
  const char *words = question->n_options > 0 ? question->hint : question->rule;

  scene_set_title (builder, "%s", question->condition != NULL ? question->rule : question->group);
  if (words == NULL || question->condition != NULL)
    draw_formula (builder, practice);
  else
    {
      scene_describe (builder, "%s", words);
      scene_add_label (builder, &(Label){ .text = words,
                                          .at = { builder->area.x, box_centre (builder->area).y },
                                          .align = ALIGN_LEFT,
                                          .size = TEXT_LARGE,
                                          .max_width = builder->area.width,
                                          .max_lines = 3 });
    }
  return scene_builder_finish (builder);
}
