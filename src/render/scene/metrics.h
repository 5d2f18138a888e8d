/* The measures that all pictures share, in units. A length that belongs to one picture is named in its file. */
#pragma once

/* Sizes of text. Nothing is drawn smaller than TEXT_SMALL. */
#define TEXT_SMALL 12.0
#define TEXT_FIGURE 13.0 /* a number beside a neuron or on a wire */
#define TEXT_NORMAL 14.0
#define TEXT_LARGE 17.0
#define TEXT_HUGE 22.0

/* A line of text is this many times as tall as its size. */
#define TEXT_LINE 1.2
#define SMALL_LINE (TEXT_SMALL * TEXT_LINE)

/* Widths of lines. */
#define STROKE_FRAME 1.0 /* frames, grids and contours */
#define STROKE_FINE 1.2
#define STROKE_USUAL 1.5
#define STROKE_FIRM 1.8
#define STROKE_GUIDE 2.0 /* what is compared with, or ringed */
#define STROKE_SERIES 2.2
#define STROKE_FOCUS 2.5 /* around what the step is about */
#define STROKE_ANSWER 2.6

/* Room between things. */
#define SPACE_HAIR 2.0
#define SPACE_TIGHT 4.0
#define SPACE_TEXT 5.0 /* between a name and what it names */
#define SPACE_SNUG 6.0
#define SPACE_USUAL 8.0
#define SPACE_ROOMY 10.0
#define SPACE_WIDE 12.0

/* Radii of corners. */
#define CORNER_BAR 3.0
#define CORNER_PLATE 4.0
#define CORNER_TILE 6.0

/* Of the paper behind text that stands on lines. */
#define PLATE_OPACITY 0.85
