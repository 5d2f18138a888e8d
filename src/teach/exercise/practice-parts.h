/* What the pictures of a Practice are made of. */
#pragma once

#include "render/scene/scene-builder.h"
#include "teach/exercise/practice-picture.h"

#define SLOT_WIDTH 82.0
#define SLOT_HEIGHT 24.0
#define LINE_PITCH 29.0
#define MOST_MAGNIFIED 1.5

typedef struct
{
  const Practice *practice;
  const GArray *placings; /* of the current step */
  SceneBuilder *builder;  /* NULL while measuring */
  GArray *blanks;         /* in units */
} Chalkboard;

/* The room for a term's value. It does not change as the student answers. */
double slot_width (const Chalkboard *self, int term);

/* The value of term @index in @colour, or else a question mark. */
void draw_slot (const Chalkboard *self, int index, Box box, Colour colour);

/* Whether a hint or a slip points at @term. */
gboolean is_pointed_at (const Practice *practice, int term);

/* If @name is an option of the current question, makes @node clickable and look so. Marks it if it was chosen. */
gboolean offer_option (const Chalkboard *self, const char *name, Node *node);

/* The network's least size at TEXT_NORMAL, and its drawing in the builder's area. */
Point practice_network_measure (const Chalkboard *self);
void practice_network_draw (const Chalkboard *self);
