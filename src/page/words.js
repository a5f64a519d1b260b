// The page's own words. All but the English are model-translated.

export const LANGUAGES = ["en", "de", "es", "fr", "nl", "pl"];

/** @satisfies {Record<string, [string, string, string, string, string, string]>} */
const WORDS = {
  download: ["Download PDF", "PDF herunterladen", "Descargar PDF", "Télécharger le PDF", "PDF downloaden", "Pobierz PDF"],
  working: ["Making the PDF…", "Das PDF wird erstellt …", "Creando el PDF…", "Création du PDF…", "De PDF wordt gemaakt…", "Tworzenie pliku PDF…"],
  done: ["Print it at 100%, and cut along the marks.", "Drucke es mit 100 % und schneide an den Marken.", "Imprímelo al 100 % y corta por las marcas.", "Imprimez-le à 100 % et découpez selon les repères.", "Druk af op 100% en knip langs de tekens.", "Wydrukuj w skali 100% i tnij wzdłuż znaczników."],
  blocked: ["There is no PDF until the error is mended.", "Ein PDF gibt es erst, wenn der Fehler behoben ist.", "No habrá PDF hasta que se corrija el error.", "Pas de PDF tant que l’erreur n’est pas corrigée.", "Er is pas een PDF als de fout is verholpen.", "PDF będzie dostępny po poprawieniu błędu."],
  loading: ["Drawing the cards…", "Die Karten werden gezeichnet …", "Dibujando las cartas…", "Dessin des cartes…", "De kaarten worden getekend…", "Rysowanie kart…"],
  language: ["Language", "Sprache", "Idioma", "Langue", "Taal", "Język"],
  ownLanguage: ["These cards keep their own language.", "Diese Karten behalten ihre eigene Sprache.", "Estas cartas conservan su propio idioma.", "Ces cartes gardent leur propre langue.", "Deze kaarten houden hun eigen taal.", "Te karty zachowują swój język."],
  paper: ["Paper", "Papier", "Papel", "Papier", "Papier", "Papier"],
  practice: ["Try a round", "Runde üben", "Probar una ronda", "Essayer une manche", "Oefen een ronde", "Runda próbna"],
  shuffle: ["New deck", "Neue Karten", "Otra baraja", "Nouveau jeu", "Nieuwe kaarten", "Nowa talia"],
  options: ["Expansion, backs and box", "Erweiterung und Extras", "Expansión, dorsos y caja", "Extension, dos et boîte", "Uitbreiding en extra’s", "Dodatek, rewersy i pudełko"],
  sets: ["Cards", "Karten", "Cartas", "Cartes", "Kaarten", "Karty"],
  base: ["Base game", "Grundspiel", "Juego básico", "Jeu de base", "Basisspel", "Gra podstawowa"],
  both: ["With the expansion", "Mit Erweiterung", "Con la expansión", "Avec l’extension", "Met de uitbreiding", "Z dodatkiem"],
  expansion: ["The expansion alone", "Nur die Erweiterung", "Solo la expansión", "L’extension seule", "Alleen de uitbreiding", "Tylko dodatek"],
  backs: ["Backs", "Rückseiten", "Dorsos", "Dos des cartes", "Achterkanten", "Rewersy"],
  noBacks: ["None", "Keine", "Sin dorsos", "Aucun", "Geen", "Brak"],
  duplex: ["Print on both sides", "Beidseitig drucken", "Imprimir a doble cara", "Impression recto verso", "Dubbelzijdig afdrukken", "Druk dwustronny"],
  fold: ["Fold and glue", "Falten und kleben", "Doblar y pegar", "Plier et coller", "Vouwen en plakken", "Zagnij i sklej"],
  box: ["A box for the cards", "Eine Schachtel für die Karten", "Una caja para las cartas", "Une boîte pour les cartes", "Een doosje voor de kaarten", "Pudełko na karty"],
  ink: ["Ink-friendly", "Tinte sparen", "Ahorrar tinta", "Économiser l’encre", "Inkt besparen", "Oszczędzaj tusz"],
  more: ["More", "Mehr", "Más", "Plus", "Meer", "Więcej"],
  seed: ["Seed", "Seed", "Semilla", "Graine", "Seed", "Ziarno"],
  copies: ["Copies", "Exemplare", "Copias", "Exemplaires", "Exemplaren", "Kopie"],
  card: ["Card size", "Kartengröße", "Tamaño de carta", "Taille des cartes", "Kaartformaat", "Rozmiar karty"],
  margin: ["Margin", "Rand", "Margen", "Marge", "Marge", "Margines"],
  gap: ["Gap", "Abstand", "Separación", "Espacement", "Tussenruimte", "Odstęp"],
  bleed: ["Bleed", "Anschnitt", "Sangrado", "Fond perdu", "Afloop", "Spad"],
  marks: ["Cut marks", "Schnittmarken", "Marcas de corte", "Repères de coupe", "Snijtekens", "Znaczniki cięcia"],
  crop: ["At the edge", "Am Rand", "En el borde", "Au bord", "Aan de rand", "Na brzegu"],
  cross: ["Crosses", "Kreuze", "Cruces", "Croix", "Kruisjes", "Krzyżyki"],
  outline: ["Outlines", "Umrisse", "Contornos", "Contours", "Omtrek", "Kontury"],
  noMarks: ["None", "Keine", "Ninguna", "Aucun", "Geen", "Brak"],
  dpi: ["Dots per inch", "Auflösung (dpi)", "Resolución (ppp)", "Résolution (ppp)", "Resolutie (dpi)", "Rozdzielczość (dpi)"],
  flip: ["Flip on", "Wenden an", "Voltear por", "Retourner sur", "Omslaan over", "Obrót wzdłuż"],
  long: ["Long edge", "Langer Kante", "Borde largo", "Bord long", "Lange zijde", "Dłuższego boku"],
  short: ["Short edge", "Kurzer Kante", "Borde corto", "Bord court", "Korte zijde", "Krótszego boku"],
  offset: ["Back offset", "Versatz hinten", "Desfase del dorso", "Décalage du verso", "Verschuiving achter", "Przesunięcie rewersu"],
  only: ["Only these cards, with commas", "Nur diese Karten, mit Kommas", "Solo estas cartas, con comas", "Seulement ces cartes, avec des virgules", "Alleen deze kaarten, met komma’s", "Tylko te karty, po przecinku"],
  landscape: ["Paper sideways", "Querformat", "Papel apaisado", "Format paysage", "Papier liggend", "Papier poziomo"],
  rules: ["Rules page", "Regelseite", "Página de reglas", "Page de règles", "Spelregels", "Strona z zasadami"],
  compact: ["Smaller file", "Kleinere Datei", "Archivo más pequeño", "Fichier plus léger", "Kleiner bestand", "Mniejszy plik"],
  view: ["View", "Ansicht", "Vista", "Affichage", "Weergave", "Widok"],
  vision: ["Color vision", "Farbsehen", "Visión del color", "Vision des couleurs", "Kleurenzicht", "Widzenie barw"],
  typical: ["Typical", "Normal", "Normal", "Normale", "Normaal", "Typowe"],
  deuteranopia: ["Deuteranopia (red-green)", "Deuteranopie (rot-grün)", "Deuteranopía (rojo-verde)", "Deutéranopie (rouge-vert)", "Deuteranopie (rood-groen)", "Deuteranopia (czerwień-zieleń)"],
  protanopia: ["Protanopia (red-green)", "Protanopie (rot-grün)", "Protanopía (rojo-verde)", "Protanopie (rouge-vert)", "Protanopie (rood-groen)", "Protanopia (czerwień-zieleń)"],
  tritanopia: ["Tritanopia (blue-yellow)", "Tritanopie (blau-gelb)", "Tritanopía (azul-amarillo)", "Tritanopie (bleu-jaune)", "Tritanopie (blauw-geel)", "Tritanopia (błękit-żółć)"],
  trim: ["Cut line", "Schnittlinie", "Línea de corte", "Ligne de coupe", "Snijlijn", "Linia cięcia"],
  safe: ["Safe zone", "Sicherer Bereich", "Zona segura", "Zone de sécurité", "Veilige zone", "Strefa bezpieczna"],
  elements: ["Elements", "Elemente", "Elementos", "Éléments", "Elementen", "Elementy"],
  slots: ["Slots", "Plätze", "Posiciones", "Emplacements", "Plekken", "Miejsca"],
  actionBox: ["Action box", "Aktionsfeld", "Cuadro de acción", "Cadre de l’action", "Actievak", "Pole akcji"],
  cards: ["The cards", "Die Karten", "Las cartas", "Les cartes", "De kaarten", "Karty"],
  enlarged: ["Enlarged", "Vergrößert", "Ampliación", "Agrandissement", "Vergroot", "Powiększenie"],
  close: ["Close", "Schließen", "Cerrar", "Fermer", "Sluiten", "Zamknij"],
  warnings: ["Warnings", "Warnungen", "Avisos", "Avertissements", "Waarschuwingen", "Ostrzeżenia"],
  question: ["Which card wins?", "Welche Karte gewinnt?", "¿Qué carta gana?", "Quelle carte gagne ?", "Welke kaart wint?", "Która karta wygrywa?"],
  lesson: ["Read the ranking on the first card. The shape farthest left wins, and then the highest number. Tap the winner!", "Schau auf die Rangfolge der ersten Karte. Die Form weiter links gewinnt, danach die höchste Zahl. Tippe auf die beste Karte!", "Mira el orden de la primera carta. Gana la forma más a la izquierda y, después, el número más alto. ¡Toca la ganadora!", "Regarde le classement de la première carte. La forme la plus à gauche gagne, puis le plus grand nombre. Touche la gagnante !", "Kijk naar de rangorde op de eerste kaart. De meest linkse vorm wint, en daarna het hoogste getal. Tik op de winnaar!", "Spójrz na ranking na pierwszej karcie. Wygrywa kształt najbardziej z lewej, a potem największa liczba. Dotknij zwycięskiej karty!"],
  start: ["Start player", "Startspieler", "Jugador inicial", "Meneur", "Startspeler", "Pierwszy gracz"],
  right: ["Yes, that one wins!", "Ja, die gewinnt!", "¡Sí, esa gana!", "Oui, c’est elle qui gagne !", "Ja, die wint!", "Tak, ta wygrywa!"],
  wrong: ["Not that one. Here is why:", "Die nicht. Und zwar deshalb:", "Esa no. Este es el motivo:", "Pas celle-là. Voici pourquoi :", "Die niet. Dit is waarom:", "Nie ta. Oto dlaczego:"],
  next: ["Next round", "Nächste Runde", "Siguiente ronda", "Manche suivante", "Volgende ronde", "Następna runda"],
  design: ["Make your own cards", "Eigene Karten gestalten", "Crea tus propias cartas", "Créer vos propres cartes", "Maak je eigen kaarten", "Zrób własne karty"],
  privacy: ["All of this happens on your device. Nothing is sent anywhere.", "Alles geschieht auf deinem Gerät. Nichts wird gesendet.", "Todo ocurre en tu dispositivo. No se envía nada.", "Tout se passe sur votre appareil. Rien n’est envoyé.", "Alles gebeurt op je eigen apparaat. Er wordt niets verstuurd.", "Wszystko dzieje się na twoim urządzeniu. Nic nie jest wysyłane."],
  notices: ["Credits and licenses", "Mitwirkende und Lizenzen", "Créditos y licencias", "Crédits et licences", "Makers en licenties", "Autorzy i licencje"],
  openFiles: ["Open a zip, table or pictures", "Zip, Tabelle oder Bilder öffnen", "Abrir zip, tabla o imágenes", "Ouvrir un zip, un tableau ou des images", "Zip, tabel of afbeeldingen openen", "Otwórz zip, tabelę lub obrazy"],
  openFolder: ["Open a folder", "Ordner öffnen", "Abrir una carpeta", "Ouvrir un dossier", "Map openen", "Otwórz folder"],
  saveZip: ["Download the project", "Projekt herunterladen", "Descargar el proyecto", "Télécharger le projet", "Project downloaden", "Pobierz projekt"],
  savePage: ["Save as a page", "Als Seite speichern", "Guardar como página", "Enregistrer comme page", "Opslaan als pagina", "Zapisz jako stronę"],
  reset: ["Start over", "Neu anfangen", "Empezar de nuevo", "Recommencer", "Opnieuw beginnen", "Zacznij od nowa"],
  file: ["File", "Datei", "Archivo", "Fichier", "Bestand", "Plik"],
  add: ["Add files", "Dateien hinzufügen", "Añadir archivos", "Ajouter des fichiers", "Bestanden toevoegen", "Dodaj pliki"],
  create: ["New", "Neu", "Nuevo", "Nouveau", "Nieuw", "Nowy"],
  replace: ["Replace", "Ersetzen", "Reemplazar", "Remplacer", "Vervangen", "Zastąp"],
  remove: ["Remove", "Entfernen", "Quitar", "Supprimer", "Verwijderen", "Usuń"],
  binary: ["This file cannot be edited here. You can replace it.", "Diese Datei lässt sich hier nicht bearbeiten. Du kannst sie ersetzen.", "Este archivo no se puede editar aquí. Puedes reemplazarlo.", "Ce fichier ne peut pas être modifié ici. Vous pouvez le remplacer.", "Dit bestand kun je hier niet bewerken. Je kunt het vervangen.", "Tego pliku nie można tu edytować. Możesz go zastąpić."],
  added: ["Added:", "Hinzugefügt:", "Añadido:", "Ajouté :", "Toegevoegd:", "Dodano:"],
  nameIt: ["A new file is used once a template or the table names it.", "Eine neue Datei wird erst benutzt, wenn eine Vorlage oder die Tabelle sie nennt.", "Un archivo nuevo se usa cuando una plantilla o la tabla lo nombra.", "Un nouveau fichier sert dès qu’un modèle ou le tableau le nomme.", "Een nieuw bestand wordt pas gebruikt als een sjabloon of de tabel het noemt.", "Nowy plik będzie użyty, gdy wskaże go szablon lub tabela."],
  askPath: ["The new file’s path:", "Pfad der neuen Datei:", "Ruta del nuevo archivo:", "Chemin du nouveau fichier :", "Pad van het nieuwe bestand:", "Ścieżka nowego pliku:"],
  askDiscard: ["This replaces your project. To keep it, download it first. Go on?", "Das ersetzt dein Projekt. Lade es vorher herunter, wenn du es behalten willst. Fortfahren?", "Esto reemplaza tu proyecto. Para conservarlo, descárgalo antes. ¿Continuar?", "Cela remplace votre projet. Pour le garder, téléchargez-le d’abord. Continuer ?", "Dit vervangt je project. Download het eerst als je het wilt houden. Doorgaan?", "To zastąpi twój projekt. Aby go zachować, najpierw go pobierz. Kontynuować?"],
  askReplace: ["Replace these files?", "Diese Dateien ersetzen?", "¿Reemplazar estos archivos?", "Remplacer ces fichiers ?", "Deze bestanden vervangen?", "Zastąpić te pliki?"],
  askRemove: ["Remove this file?", "Diese Datei entfernen?", "¿Quitar este archivo?", "Supprimer ce fichier ?", "Dit bestand verwijderen?", "Usunąć ten plik?"],
  askOverwrite: ["Another tab has changed the saved project. Replace its work with this tab’s?", "Ein anderer Tab hat das gespeicherte Projekt geändert. Seine Arbeit durch die dieses Tabs ersetzen?", "Otra pestaña ha cambiado el proyecto guardado. ¿Reemplazar su trabajo por el de esta?", "Un autre onglet a modifié le projet enregistré. Remplacer son travail par celui-ci ?", "Een ander tabblad heeft het bewaarde project gewijzigd. Dat werk vervangen door dit?", "Inna zakładka zmieniła zapisany projekt. Zastąpić jej pracę tą?"],
  unsaved: ["This work is not saved in the browser. Download the project to keep it.", "Diese Arbeit ist nicht im Browser gespeichert. Lade das Projekt herunter, um sie zu behalten.", "Este trabajo no está guardado en el navegador. Descarga el proyecto para conservarlo.", "Ce travail n’est pas enregistré dans le navigateur. Téléchargez le projet pour le garder.", "Dit werk is niet in de browser bewaard. Download het project om het te houden.", "Ta praca nie jest zapisana w przeglądarce. Pobierz projekt, aby ją zachować."],
  failed: ["The engine stopped: this was too much for it. Your work is kept. Change something to try again.", "Das Programm hat angehalten: Das war zu viel. Deine Arbeit bleibt erhalten. Ändere etwas, um es erneut zu versuchen.", "El motor se ha detenido: era demasiado. Tu trabajo se conserva. Cambia algo para volver a intentarlo.", "Le moteur s’est arrêté : c’était trop pour lui. Votre travail est conservé. Modifiez quelque chose pour réessayer.", "Het programma is gestopt: dit was te veel. Je werk is bewaard. Verander iets om het opnieuw te proberen.", "Silnik się zatrzymał: to było za dużo. Twoja praca jest zachowana. Zmień coś, aby spróbować ponownie."],
};

/** @typedef {keyof typeof WORDS} Word */

/** @param {Word} key */
export const word = (key) => WORDS[key][Math.max(0, LANGUAGES.indexOf(document.documentElement.lang))];

/** @param {string} language */
export function speak(language) {
  document.documentElement.lang = LANGUAGES.includes(language) ? language : "en";
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = word(/** @type {Word} */ (element.getAttribute("data-word")));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", word(/** @type {Word} */ (element.getAttribute("data-label"))));
  }
}
