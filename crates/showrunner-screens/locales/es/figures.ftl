### El elenco y el gráfico como imágenes, las estadísticas y las exportaciones.

command-season-picture = imagen
    .description = Muestra todo el elenco a la vez, o el gráfico de la temporada
command-season-picture-castlist = elenco
    .description = Su nombre, si no es el activo
command-season-picture-episode = episodio
    .description = Como quedaron las tribus tras este episodio
command-season-picture-chart = grafico
    .description = Muestra en su lugar el recorrido de cada jugador
command-season-stats = estadisticas
    .description = Muestra cifras de todas las temporadas
command-season-export = exportar
    .description = Entrega las temporadas en un archivo
command-season-export-format = formato
    .description = Para qué es el archivo
    .backup = Copia de seguridad
    .castbot = El importador de CastBot
command-season-export-file = archivo
    .description = Tu archivo de CastBot, para conservar lo suyo

picture-cast = Todo el elenco
picture-chart = Gráfico de la temporada
picture-cast-title = ## { $name }
picture-chart-title = ## Gráfico: { $season }
picture-as-text = Como texto
picture-as-picture = Como imagen
picture-other-season = Ver el gráfico de otra temporada
picture-posted = ✅ Publicado.
picture-too-large = -# No cabe en una sola imagen, así que aquí está como texto.
picture-chart-empty = Nadie ha estado en una tribu en esta temporada, así que no hay gráfico.
picture-chart-has-no-episode = El gráfico abarca toda la temporada. No indiques el episodio.
picture-no-season = { $name } no tiene temporada, así que no tiene gráfico.
front-end-file-too-large = No se pudo adjuntar el archivo: supera el tamaño que permite este servicio.

picture-start = Inicio
picture-swap = Intercambio
picture-merge = Fusión
picture-episode = ep.
picture-out = Fuera
picture-out-earlier = Salieron antes

stats-open = Estadísticas
stats-title =
    ## 📊 Estadísticas
    -# De todas las temporadas de este servidor. No cuentan las divisiones temporales ni los intercambios deshechos.
stats-empty = Aún no hay dos jugadores que hayan compartido tribu, así que no hay nada que contar.
stats-shapes = Intercambios y fusiones
stats-change = { $to ->
    [one] Fusión de { $from } tribus
   *[other] De { $from } a { $to } tribus
  }
stats-shape = { $count ->
    [one] { $change }: una vez, en el episodio { $episode } y con { $left } en juego
   *[other] { $change }: { $count } veces, por lo general en el episodio { $episode } y con { $left } en juego
  }
stats-after-a-swap = Tras un intercambio, según cómo quedó la tribu anterior en la nueva
stats-fortunes = { $standing ->
    [majority] En mayoría
    [even] En empate
    [minority] En minoría
    [alone] Sin nadie de su tribu
   *[intact] Solo con gente de su tribu
  }: { $players }; fuera antes del siguiente intercambio o de la fusión: { $out }; victorias: { $won }
stats-closest = Más tiempo en la misma tribu
stats-pair = { $first } y { $second }: { $episodes ->
    [one] { $episodes } episodio
   *[other] { $episodes } episodios
  }{ $seasons ->
    [one] {""}
   *[other] {" "}en { $seasons } temporadas
  }
stats-left-alone = Quedaron sin nadie de su tribu anterior
stats-alone = { $player } · { $season }, episodio { $episode }

export-backup =
    ## Copia de seguridad
    Este archivo contiene las temporadas, los elencos, las fichas, el plan, las plantillas y el idioma del servidor. Quien administra el bot puede restaurarlo.
    Deja fuera todo lo que está en curso, así que no contiene sorteos sin revelar ni roles secretos.
    -# Para obtener un archivo que CastBot pueda importar, usa { COMMAND("season export") } y elige ese formato.
export-castbot =
    ## Para CastBot
    Entrega este archivo al importador de CastBot, sin quitar el .json del final de su nombre. Puede que solo quien administra ese CastBot pueda importarlo.
export-lay-over = **¿Tienes un archivo de CastBot?** Usa { COMMAND("season export") } otra vez con él adjunto, y se conservará lo que solo CastBot sabe.
export-laid-over = Se combinó con tu archivo anterior, así que contiene sus solicitudes y sus repartos secretos. No lo compartas con los jugadores.
export-file-is-for-castbot = El archivo adjunto solo sirve para exportar a CastBot. Elige ese formato, o no adjuntes nada.
