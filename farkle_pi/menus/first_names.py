"""Common first names. The spelling menu suggests them, and guesses each next letter from them."""

_NAMES = """
Mum Mom Dad Grandma Grandpa Granny Nana Papa James John Robert Michael William David Richard Joseph
Thomas Charles Christopher Daniel Matthew Anthony Mark Paul Steven Andrew Joshua Kevin Brian George
Edward Jason Ryan Jacob Nicholas Eric Stephen Jonathan Justin Scott Brandon Benjamin Samuel
Alexander Patrick Jack Tyler Aaron Adam Nathan Henry Peter Zachary Kyle Noah Ethan Liam Oliver Lucas
Mason Logan Elijah Owen Luke Dylan Leo Harry Oscar Charlie Arthur Theo Max Isaac Gabriel Sebastian
Caleb Connor Evan Ian Sean Simon Martin Frank Mary Patricia Jennifer Linda Elizabeth Barbara Susan
Jessica Sarah Karen Lisa Nancy Margaret Sandra Ashley Emily Michelle Amanda Melissa Stephanie
Rebecca Laura Amy Angela Anna Emma Nicole Helen Samantha Katherine Christine Rachel Catherine Maria
Heather Julie Olivia Victoria Lauren Megan Sophia Isabella Mia Charlotte Amelia Ava Harper Evelyn
Abigail Ella Grace Chloe Lily Zoe Natalie Hannah Madison Alice Ruby Lucy Sophie Isla Freya Molly
Claire Julia Diana Rose Ruth Jane Kate Ann Carol Bob Tom Tim Ben Sam Dan Joe Jim Bill Mike Dave Alex
Chris Nick Will Sue Beth Meg Liz Jo Jose Juan Carlos Luis Miguel Diego Mateo Pablo Sofia Lucia
Carmen Elena Camila Valentina Hans Felix Jonas Lukas Finn Jan Lars Lena Lea Nina Eva Pierre Louis
Hugo Marie Camille Marco Luca Giulia Ivan Olga Piotr Ali Omar Ahmed Mohammed Yusuf Fatima Aisha
Layla Zara Priya Arjun Raj Maya Wei Mei Yuki Ken
"""
FIRST_NAMES = tuple(_NAMES.split())
