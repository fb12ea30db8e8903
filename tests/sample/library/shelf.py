class Shelf:
    def __init__(self):
        self.titles = []

    def add(self, title):
        if title not in self.titles:
            self.titles.append(title)

    def listing(self):
        return "".join(f"* {title}\n" for title in sorted(self.titles))
