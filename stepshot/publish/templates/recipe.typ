#let layout = json("layout.json")
#let (recipe, wording) = (layout.recipe, layout.wording)
#let (ink, soft, accent, rule) = ("#29231d", "#6b6156", "#ad4423", "#e3dacb").map(rgb)
#let is-cjk = recipe.language in ("ja", "zh", "ko")
#let fonts = ("Libertinus Serif", "Noto Sans CJK JP")

#set document(title: recipe.title, date: none)
#set text(
  font: if is-cjk { fonts.rev() } else { fonts },
  size: if is-cjk { 9.5pt } else { 11.5pt },
  lang: if recipe.language == "und" { "en" } else { recipe.language },
  fill: ink,
)
#set par(leading: if is-cjk { 0.9em } else { 0.6em })
#set page(paper: "a4", margin: (x: 20mm, top: 20mm, bottom: 24mm), footer: context {
  set text(size: 8pt, fill: soft)
  [#recipe.title #h(1fr) #counter(page).display()]
})
#show heading: set text(weight: "regular")
#show heading.where(level: 1): set text(size: if is-cjk { 20pt } else { 28pt })
#show heading.where(level: 1): set par(leading: if is-cjk { 0.6em } else { 0.4em })
#show heading.where(level: 2): set text(size: 1.2em)
#show heading.where(level: 2): set block(above: 9mm, below: 4mm)
#show heading.where(level: 3): set text(size: 0.95em, fill: accent)
#show heading.where(level: 3): set block(above: 5mm, below: 2.5mm)

// The smallest version that prints at 250 dots an inch or better.
#let photo(picture, width, alt, tallest: 4 / 3) = {
  let sharp = picture.smaller.filter(version => version.at(1) >= 250 * width.inches())
  let name = if sharp.len() > 0 { sharp.last().at(0) } else { picture.name }
  let height = width * calc.min(picture.height / picture.width, tallest)
  block(radius: 1mm, clip: true, image(name, width: width, height: height, fit: "cover", alt: alt))
}
#let is-portrait(picture) = picture.height > picture.width

#let title = {
  // A Japanese title breaks best after a particle.
  show regex("[\\p{Han}\\p{Hiragana}\\p{Katakana}ー--[のと]]{1,8}[のと]?"): box
  heading(level: 1, recipe.title)
  if layout.servings != none { block(above: 5mm, text(fill: accent, layout.servings)) }
}
#if layout.dish == none { title } else {
  let width = if is-portrait(layout.dish) { 56mm } else { 92mm }
  grid(columns: (1fr, width), column-gutter: 8mm, align: horizon, title, photo(layout.dish, width, recipe.title))
}
#if recipe.description != none {
  for paragraph in recipe.description.split("\n\n") { block(above: 6mm, text(fill: soft, paragraph)) }
}

#let ingredient((name, amount)) = grid(columns: (1fr, auto), column-gutter: 3mm, name, text(fill: soft, amount))
#if layout.groups.len() > 0 {
  heading(level: 2, wording.ingredients)
  for group in layout.groups {
    if group.name != none { heading(level: 3, group.name) }
    let half = calc.ceil(group.rows.len() / 2)
    let column(rows) = grid(columns: 1fr, inset: (y: 2mm), stroke: (bottom: 0.5pt + rule), ..rows.map(ingredient))
    block(above: 1mm, grid(columns: (1fr, 1fr), column-gutter: 8mm,
      column(group.rows.slice(0, half)), column(group.rows.slice(half))))
  }
}

#let figures-width = 92mm
#let figures(step) = {
  let gap = 2.5mm
  let across = if is-portrait(step.picture) { 3 } else { 2 }
  let width = (figures-width - (across - 1) * gap) / across
  if step.figures.len() == 1 { return photo(step.picture, width * 1.45, step.text) }
  grid(columns: (width,) * across, gutter: gap, ..step.figures.map(figure => block(breakable: false, {
    photo(figure.picture, width, if figure.caption == none { step.text } else { figure.caption })
    set par(leading: 0.5em)
    if figure.caption != none { block(above: 1.5mm, text(size: 0.75em, fill: soft, figure.caption)) }
  })))
}

#heading(level: 2, wording.method)
#for step in layout.steps {
  if step.heading != none { heading(level: 3, step.heading) }
  // A step stays on one page unless it may be longer than one.
  let is-long = step.text.len() > 1200 or step.figures.len() > 6
  block(breakable: is-long, width: 100%, spacing: 0mm, inset: (y: 4mm), stroke: (top: 0.5pt + rule), grid(
    columns: (9mm, 1fr, if step.picture == none { 0mm } else { figures-width }),
    column-gutter: (0mm, 7mm),
    text(size: 1.3em, fill: accent, str(step.number)),
    pad(top: 0.2em, step.text),
    if step.picture != none { figures(step) },
  ))
}

#if recipe.notes.len() > 0 {
  heading(level: 2, wording.notes)
  list(marker: text(fill: accent)[•], spacing: 1.1em, ..recipe.notes.map(note => text(fill: soft, note)))
}
