/* The current step of a Practice, and its current formula, as scenes. They hold only the givens and what the student
 * has settled, so those of a new Practice can be handed out. */
#pragma once

#include "render/scene/box.h"
#include "render/scene/scene.h"
#include "teach/exercise/practice.h"

/* Where a question is typed, or one of the current question's options is clicked. In pixels. */
typedef struct
{
  Box box;
  guint question;
  int option; /* −1 for a number */
} Blank;

/* The least size at which the picture can be read. */
void practice_picture_measure (const Practice *practice, const View *view, double *width, double *height);

/* Appends to @blanks (Blank), which may be NULL. */
Scene *practice_picture_build (const Practice *practice, const View *view, double width, double height, GArray *blanks);

Scene *practice_formula_build (const Practice *practice, const View *view, double width, double height);
