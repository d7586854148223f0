//! The one way in which this crate reads SVG.

use resvg::usvg::{FontResolver, ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

/// Reads `svg`, whose text is set in `font` or else left out. Any image in it is `image`, whatever
/// address it names: usvg would otherwise open that as a file.
pub(crate) fn parse(
    svg: &str,
    font: Option<&dyn FontResolver>,
    image: Option<&ImageKind>,
) -> Option<Tree> {
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(move |_, _, _| image.cloned()),
    };
    let resolvers = Resolvers { image_href, font: font.unwrap_or(Resolvers::default().font) };
    Tree::from_str(svg, &Options::default(), &resolvers).ok()
}
