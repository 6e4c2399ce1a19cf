"""The visual memory game of Carné, Giro-i-Nieto and Gurrin (EgoMemNet), which measures memorability."""
