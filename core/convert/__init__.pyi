from .sitemap_file import is_sitemap as is_sitemap
from .sitemap_importer import ImportedRecipe as ImportedRecipe, import_sitemap as import_sitemap
from .to_python import expression_script as expression_script, recipe_script as recipe_script
