type: performance
area: Reading the API
summary: A class that inherits from more than 200 others is refused at once, with its file and line.
