"""What panels and dialogs are built from: fields, layouts, labels, colours and icons."""
