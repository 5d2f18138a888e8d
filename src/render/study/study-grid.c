/* The cells of a study, as a heat map and as a table. */
#include "render/study/study-scenes.h"

#include <math.h>

#define MOST_TILES_A_SIDE 16
#define MOST_COLUMNS 8
#define LEAST_ROW_HEIGHT 20.0
#define MOST_ROW_HEIGHT 28.0
#define STAR_WIDTH 18.0

/* Ratings that differ by less are not stretched over the whole range of colours. */
#define LEAST_SPAN 0.1

static void
add_cell_target (SceneBuilder *builder, Box box, const StudyResults *results, size_t cell)
{
  g_autofree char *name = study_name_cell (results->study, cell);
  NumberText rating = study_format_rating (results, study_results_rate_cell (results, cell));

  scene_add_target (builder, box,
                    (Hit){ HIT_ROW, .table_row = cell, .tip = scene_printf (builder, "%s: %s", name, rating.text) });
}

static void
add_tile (SceneBuilder *builder, const StudyPicture *picture, size_t cell, Box box, double low, double high)
{
  const Theme *theme = builder->theme;
  const StudyResults *results = picture->results;
  double rating = study_results_rate_cell (results, cell), share = (rating - low) / (high - low);
  gboolean is_chosen = cell == picture->cell, is_strong = share > 0.75;
  /* No text reads well on the middle shades, so they are skipped. */
  double shade = is_strong ? 0.6 + 0.4 * share : 0.1 + 0.6 * share;
  Label label = { .text = scene_printf (builder, "%s", study_format_rating (results, rating).text),
                  .at = box_centre (box),
                  .bold = TRUE,
                  .colour = is_strong ? theme->paper : theme->ink };

  if (isnan (rating) && results->cells[cell].n_diverged > 0)
    label.text = _ ("diverged");
  scene_add_node (builder,
                  &(Node){ .shape = SHAPE_BOX,
                           .box = box,
                           .corner = CORNER_TILE,
                           .fill = isnan (rating) ? theme->grid : colour_mix (theme->paper, theme->good, shade),
                           .stroke = is_chosen ? theme->ink : (Colour){ 0 },
                           .line_width = STROKE_GUIDE,
                           .halo = is_chosen ? theme->highlight : (Colour){ 0 } });
  label.size = text_size_to_fit (label.text, box.height > 2 * TEXT_LARGE ? TEXT_LARGE : TEXT_SMALL, TRUE,
                                 box.width - SPACE_USUAL);
  for (int decimals = 3; decimals >= 2 && !box_contains (box, label_measure (&label)); decimals--)
    {
      gboolean is_share = results->judgement == JUDGE_BY_CONVERGENCE || study_scores_in_percent (results);

      label.text = scene_printf (builder, "%s",
                                 (is_share ? number_rounded (100 * rating, 3) : number_fixed (rating, decimals)).text);
      label.bold = FALSE;
    }
  if (box_contains (box, label_measure (&label)))
    scene_add_label (builder, &label);
  if (cell == results->best && results->study->n_cells > 1)
    scene_add_label (builder, &(Label){ .text = "★",
                                        .at = { box_right (box) - SPACE_ROOMY, box.y + SPACE_ROOMY },
                                        .size = TEXT_SMALL,
                                        .colour = label.colour,
                                        .optional = TRUE });
  add_cell_target (builder, box, results, cell);
}

static void
add_caption (SceneBuilder *builder, const char *text, Box box, gboolean upright, Colour colour)
{
  scene_add_label (builder, &(Label){ .text = text,
                                      .at = box_centre (box),
                                      .size = TEXT_SMALL,
                                      .colour = colour,
                                      .max_width = fmax (upright ? box.height : box.width, TEXT_SMALL),
                                      .upright = upright,
                                      .optional = TRUE });
}

void
study_paint_heat_map (SceneBuilder *builder, const StudyPicture *picture)
{
  const StudyResults *results = picture->results;
  const Study *study = results->study;
  const Theme *theme = builder->theme;
  size_t n_across = study_plan_count_values (study->plan, 0), n_down = study_plan_count_values (study->plan, 1);
  size_t chosen = picture->cell != NO_CELL ? picture->cell : results->best % study->n_cells;
  size_t n_columns = MIN (n_across, MOST_TILES_A_SIDE), n_rows = MIN (n_down, MOST_TILES_A_SIDE);
  size_t corner = MIN (chosen / n_across / n_rows * n_rows, n_down - n_rows) * n_across
                  + MIN (chosen % n_across / n_columns * n_columns, n_across - n_columns);
  const char *title = scene_take_text (builder, study_name_rating (results));
  double low = INFINITY, high = -INFINITY, widest = 0;
  Box area = builder->area, left = { 0 }, below = { 0 };

  scene_set_title (builder, "%s", title);
  scene_describe (builder, "%s", title);
  for (size_t cell = 0; cell < study->n_cells; cell++)
    {
      low = fmin (low, study_results_rate_cell (results, cell));
      high = fmax (high, study_results_rate_cell (results, cell));
    }
  low = fmin (low, high - LEAST_SPAN);
  if (study->plan->n_axes > 1)
    {
      for (size_t row = 0; row < n_rows; row++)
        widest =
            fmax (widest, text_width (scene_take_text (builder, study_name_value (study, corner + row * n_across, 1)),
                                      TEXT_SMALL, FALSE));
      add_caption (builder, _ (study_get_parameter (study, 1)->label), box_cut_left (&area, SMALL_LINE), TRUE,
                   theme->ink);
      left = box_cut_left (&area, fmin (widest, area.width / 4) + SPACE_WIDE);
    }
  if (study->plan->n_axes > 0)
    {
      add_caption (builder, _ (study_get_parameter (study, 0)->label), box_cut_bottom (&area, SMALL_LINE + SPACE_TIGHT),
                   FALSE, theme->ink);
      below = box_cut_bottom (&area, SMALL_LINE + SPACE_TIGHT);
    }

  double width = area.width / (double) n_columns, height = area.height / (double) n_rows;
  for (size_t row = 0; row < n_rows; row++)
    for (size_t column = 0; column < n_columns; column++)
      {
        size_t cell = corner + row * n_across + column;
        Box box = { area.x + (double) column * width, area.y + (double) row * height, width, height };

        add_tile (builder, picture, cell, box_inset (box, fmin (SPACE_HAIR + 1, height / 8)), low, high);
        if (column == 0 && study->plan->n_axes > 1)
          add_caption (builder, scene_take_text (builder, study_name_value (study, cell, 1)),
                       (Box){ left.x, box.y, left.width, height }, FALSE, theme->muted);
        if (row == 0 && study->plan->n_axes > 0)
          add_caption (builder, scene_take_text (builder, study_name_value (study, cell, 0)),
                       (Box){ box.x, below.y, width, below.height }, FALSE, theme->muted);
      }
}

/* Returns the size of the text. The settings' columns give way first, as their headings are the longest. */
static double
fit_columns (const GPtrArray *rows, size_t n_axes, double room, double *widths)
{
  size_t n_columns = g_strv_length (rows->pdata[0]);
  double total = 0, of_axes = 0;

  for (size_t column = 0; column < n_columns; column++)
    {
      for (guint row = 0; row < rows->len; row++)
        widths[column] =
            fmax (widths[column], text_width (((char **) rows->pdata[row])[column], TEXT_NORMAL, TRUE) + SPACE_WIDE);
      total += widths[column];
      of_axes += column < n_axes ? widths[column] : 0;
    }

  double size = CLAMP (floor (TEXT_NORMAL * room / total), TEXT_SMALL, TEXT_NORMAL),
         spare = room * TEXT_NORMAL / size - total;
  double given_way = CLAMP (-spare, 0, of_axes / 2);
  for (size_t column = 0; column < n_columns; column++)
    widths[column] =
        (widths[column] - (column < n_axes ? given_way * widths[column] / of_axes : 0)) * room / (total - given_way);
  return size;
}

void
study_paint_table (SceneBuilder *builder, const StudyPicture *picture)
{
  const StudyResults *results = picture->results;
  const Theme *theme = builder->theme;
  size_t n_cells = results->study->n_cells, n_axes = results->study->plan->n_axes;
  Box area = builder->area, note = box_cut_bottom (&area, SMALL_LINE + SPACE_TIGHT);
  size_t n_shown = MIN (n_cells, (size_t) fmax (area.height / LEAST_ROW_HEIGHT - 1, 1));
  size_t first =
      picture->cell != NO_CELL ? MIN (picture->cell / n_shown * n_shown, n_cells - n_shown) : picture->first_row;
  g_autoptr (GPtrArray) rows = study_make_table (results, first, n_shown);
  double widths[MOST_COLUMNS] = { 0 }, size = fit_columns (rows, n_axes, area.width - STAR_WIDTH - SPACE_SNUG, widths);
  double height = fmin (area.height / (double) (n_shown + 1), MOST_ROW_HEIGHT);
  g_autoptr (GString) spoken = g_string_new (NULL);

  if (n_shown < n_cells)
    scene_set_title (builder, _ ("Results · settings %1$zu to %2$zu of %3$zu"), first + 1, first + rows->len - 1,
                     n_cells);
  else
    scene_set_title (builder, "%s", _ ("Results"));
  add_caption (builder, study_explain_table (results), note, FALSE, theme->muted);
  for (guint row = 0; row < rows->len; row++)
    {
      Box line = box_cut_top (&area, height);
      size_t cell = first + row - 1;
      gboolean is_best = row > 0 && cell == results->best && n_cells > 1, is_chosen = row > 0 && cell == picture->cell;
      Label label = {
        .at = box_centre (line), .size = size, .bold = row == 0 || is_best, .colour = is_best ? theme->good : theme->ink
      };
      char **texts = rows->pdata[row];

      if (row == 0)
        scene_add_path (builder, &(Path){ .points = (Point[]){ { line.x, area.y }, { box_right (line), area.y } },
                                          2,
                                          theme->grid,
                                          .line_width = STROKE_FRAME });
      else
        add_cell_target (builder, line, results, cell);
      if (is_chosen)
        scene_add_node (builder,
                        &(Node){ .shape = SHAPE_BOX, .box = line, .corner = CORNER_PLATE, .fill = theme->highlight });
      label.text = "★";
      label.at = box_centre (box_cut_left (&line, STAR_WIDTH));
      if (is_best)
        scene_add_label (builder, &label);
      for (size_t column = 0; texts[column] != NULL; column++)
        {
          Box box = box_cut_left (&line, widths[column]);

          label.text = texts[column];
          label.align = column < n_axes ? ALIGN_LEFT : ALIGN_RIGHT;
          label.at.x = column < n_axes ? box.x : box_right (box);
          label.max_width = fmax (box.width - SPACE_TIGHT, TEXT_SMALL);
          scene_add_label (builder, &label);
          if (is_chosen)
            g_string_append_printf (spoken, "%s: %s. ", ((char **) rows->pdata[0])[column], texts[column]);
        }
    }
  scene_describe (builder, "%s%s", spoken->str, study_explain_table (results));
}
