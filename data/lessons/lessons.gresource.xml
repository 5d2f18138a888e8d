<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chalknet/Chalknet/lessons">
    <file>01-perceptron.lesson</file>
  </gresource>
</gresources>
