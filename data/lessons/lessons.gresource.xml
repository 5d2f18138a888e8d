<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chalknet/Chalknet/lessons">
    <file>01-perceptron.lesson</file>
    <file>11-hopfield.lesson</file>
    <file>12-hamming.lesson</file>
    <file>13-tracing.lesson</file>
  </gresource>
</gresources>
