/* The marking of one hand-in. */
#pragma once

#include "teach/homework/class-marks.h"
#include "teach/homework/hand-in.h"

/* Takes @file, which may be NULL. */
MarkedRow *marked_row_new (char *file);
void marked_row_free (MarkedRow *self);
void marked_row_add_note (MarkedRow *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Fills in @self's student, marks and feedback, or else its note. */
void marked_row_mark (MarkedRow *self, const Assignment *assignment, const HandIn *hand_in);
